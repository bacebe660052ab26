import { child, cohabiting, head, job, joint, pension, sCorporation, single, type WorkedReturn } from "./build.js";
import { business, policy } from "./wide-cases.js";

const loan = (interest: number, facts = {}) => ({
  interest,
  originated: "2025-01-01",
  new_vehicle: true,
  assembled_in_us: true,
  ...facts,
});

export const CASES_2025: WorkedReturn[] = [
  {
    why: "the renumbered lines",
    given: single(job(50_000)),
    lines: {
      "1040.7a": 0,
      "1040.11a": 50_000,
      "1040.12e": 15_750,
      "1040.13a": 0,
      "1040.13b": 0,
      "1040.16": 3_872,
      "1040.27a": 0,
    },
  },
  {
    why: "ten whole steps of the tips phase-out",
    given: single(job(160_500, { qualified_tips: 20_000 })),
    lines: { "sch1A.13": 19_000, "1040.15": 125_750 },
    rules: ["tips_phase_out"],
  },
  {
    why: "and of the overtime phase-out",
    given: single(job(160_500, { qualified_overtime: 10_000 })),
    lines: { "sch1A.21": 9_000, "1040.15": 135_750 },
    rules: ["overtime_phase_out"],
  },
  {
    why: "part of a step counts for a car loan",
    given: single({ ...job(110_500), car_loans: [loan(5_000)] }),
    lines: { "sch1A.30": 2_800, "1040.15": 91_950 },
    rules: ["car_loan_phase_out"],
  },
  {
    why: "the three limits",
    given: single({
      ...job(95_000, { qualified_tips: 30_000, qualified_overtime: 14_000 }),
      car_loans: [loan(11_000)],
    }),
    lines: { "sch1A.13": 25_000, "sch1A.21": 12_500, "sch1A.30": 10_000, "1040.13b": 47_500, "1040.14": 63_250 },
    rules: ["tips_limit", "overtime_limit", "car_loan_limit"],
  },
  {
    why: "an older loan, a used car and an import do not count",
    given: single({
      ...job(60_000),
      car_loans: [
        loan(900, { originated: "2024-12-31" }),
        loan(800, { new_vehicle: false }),
        loan(700, { assembled_in_us: false }),
        loan(50),
      ],
    }),
    lines: { "sch1A.30": 50 },
    rules: ["car_loan_eligibility"],
  },
  {
    why: "each senior loses 6%",
    given: joint({ ...pension(200_000), taxpayer: { age: 70 }, spouse: { age: 65 } }),
    lines: { "sch1A.37": 6_000, "1040.12e": 34_700 },
    rules: ["senior_deduction", "senior_phase_out"],
  },
  {
    why: "a separate filer keeps only the car loan",
    given: cohabiting({
      ...job(50_000, { qualified_tips: 900, qualified_overtime: 800 }),
      taxpayer: { age: 70 },
      car_loans: [loan(700)],
    }),
    lines: { "1040.13b": 700 },
    rules: ["schedule_1a_separate"],
  },
  {
    why: "the AMT adds back the deduction for seniors, and not that for tips",
    given: single({
      ...job(60_000, { qualified_tips: 1_000 }),
      taxpayer: { age: 70 },
      interest: [{ tax_exempt_interest: 200_000, private_activity_interest: 200_000 }],
    }),
    lines: { "f6251.4": 259_000 },
    rules: ["amt_senior_deduction"],
  },
  {
    why: "Schedule 1-A lowers the income that limits the QBI deduction",
    given: single({ taxpayer: { age: 70 }, k1s: [sCorporation(50_000)] }),
    lines: { "1040.13a": 5_250 },
  },
  {
    why: "the cap on taxes phases down",
    given: single(job(550_000, { state_withheld: 50_000 })),
    lines: { "schA.7": 25_000 },
    rules: ["salt_phase_down"],
  },
  {
    why: "to its floor",
    given: single({ ...job(700_000, { state_withheld: 50_000 }), gifts: [{ kind: "cash", amount: 20_000 }] }),
    lines: { "schA.7": 10_000 },
    rules: ["salt_floor"],
  },
  {
    why: "a separate filer's cap is halved after the reduction",
    given: cohabiting({ ...job(300_000, { state_withheld: 25_000 }), spouse_itemizes: true }),
    lines: { "schA.7": 12_500 },
  },
  {
    why: "the child credit and the EIC",
    given: head(job(20_000)),
    lines: { "sch8812.12": 2_200, "1040.27a": 4_328, "1040.28": 1_700 },
  },
];

export const WIDE_CASES_2025: WorkedReturn[] = [
  {
    why: "without a number, no deduction for tips and only the smaller credit",
    given: head({ ...job(60_000, { qualified_tips: 5_000 }), taxpayer: { age: 40, has_ssn: false } }),
    lines: { "sch1A.13": 0, "1040.19": 500 },
    rules: ["schedule_1a_ssn", "child_credit_filer_ssn"],
  },
  {
    why: "one spouse's number is enough for the child credit",
    given: joint({ ...job(90_000), spouse: { age: 40, has_ssn: false }, dependents: [child(5)] }),
    lines: { "1040.19": 2_200 },
  },
  {
    why: "a proprietor's tips stop at net income, and are not QBI",
    given: single({ ...job(60_000), ...business(10_000, { qualified_tips: 10_000 }) }),
    lines: { "sch1A.13": 9_294, "1040.13a": 0 },
    rules: ["tips_business_limit", "qbi_tips"],
  },
  {
    why: "the year's poverty line and repayment limit",
    given: single({ ...job(40_000), ...policy(12, 500, 400, 400) }),
    lines: { "f8962.8a": 1_840, "sch2.1a": 975 },
  },
];
