import {
  child,
  cohabiting,
  head,
  job,
  joint,
  lot,
  pension,
  profit,
  sales,
  sCorporation,
  single,
  type WorkedReturn,
} from "./build.js";

const rental = (net: number) => ({
  rentals: [{ rents: 20_000, expenses: [{ category: "repairs", amount: 20_000 - net }], active_participation: true }],
});
const benefits = (net_benefits: number) => ({ social_security: [{ net_benefits }] });
const ira = (traditional_contributions: number, owner = "taxpayer") => ({
  ira_contributions: [{ owner, traditional_contributions }],
});
const covered = { retirement_plan: true };
const refund = { ...job(40_000), government_payments: [{ state_refund: 500 }] };

export const INCOME_CASES: WorkedReturn[] = [
  {
    why: "one job",
    given: single(job("67338.10", { federal_withheld: 7_000 })),
    lines: { "1040.11": 67_338, "1040.15": 52_738, "1040.16": 6_655, "1040.34": 345, "1040.37": 0 },
  },
  {
    why: "half a dollar rounds away from zero, and only at the end",
    given: single({ interest: [{ interest: 100.25, treasury_interest: 200.25 }], ...sales(lot(-100.5)) }),
    lines: { "1040.2b": 301, "1040.7": -101, "1040.9": 200 },
  },
  {
    why: "a state refund after the standard deduction",
    given: single({ ...refund, itemized_last_year: false }),
    lines: { "1040.9": 40_000 },
    rules: ["state_refund"],
  },
  {
    why: "a state refund after itemizing",
    given: single({ ...refund, itemized_last_year: true }),
    lines: { "sch1.1": 500 },
  },
  {
    why: "a sole proprietor's books",
    given: single({
      businesses: [
        {
          forms_1099_nec: [{ compensation: 30_000, federal_withheld: 100 }],
          other_receipts: 20_000,
          returns_and_allowances: 1_000,
          cost_of_goods_sold: 9_000,
          expenses: [
            { category: "meals", amount: 2_000 },
            { category: "supplies", amount: 4_000 },
          ],
        },
      ],
    }),
    lines: { "schC.7": 40_000, "schC.28": 5_000, "sch2.4": 4_945, "sch1.15": 2_473, "1040.13": 3_585, "1040.25b": 100 },
    rules: ["meals_limit", "qbi_income_limit"],
  },
  {
    why: "exactly a year is short-term, from the end of February too",
    given: single(
      sales(
        lot(1_000, { acquired: "2023-03-15", sold: "2024-03-15" }),
        lot(2_000, { acquired: "2023-03-15", sold: "2024-03-16" }),
        lot(400, { acquired: "2023-02-28", sold: "2024-02-29" }),
      ),
    ),
    lines: { "schD.7": 1_400, "schD.15": 2_000 },
    rules: ["holding_period"],
  },
  {
    why: "a wash sale and a carryover, past the loss limit",
    given: single({ ...sales(lot(-5_000, { wash_sale_disallowed: 2_000 })), short_term_loss_carryover: 2_500 }),
    lines: { "schD.7": -2_500, "schD.15": -3_000, "schD.16": -5_500, "1040.7": -3_000 },
    rules: ["wash_sale", "capital_loss_carryover", "capital_loss_limit"],
  },
  { why: "a separate filer's loss limit", given: cohabiting(sales(lot(-5_000))), lines: { "1040.7": -1_500 } },
  {
    why: "a rental loss at $120,000 of wages",
    given: single({ ...job(120_000), ...rental(-31_000) }),
    lines: { "schE.26": -15_000 },
    rules: ["passive_loss_limit", "rental_allowance", "rental_allowance_phase_out"],
  },
  {
    why: "a rental loss of a separate filer who lived with the spouse",
    given: cohabiting({ ...job(40_000), ...rental(-5_000) }),
    lines: { "schE.26": 0 },
    rules: ["rental_allowance_separate"],
  },
  {
    why: "a passive business loss offsets only the rent",
    given: single({ ...job(50_000), ...rental(3_000), k1s: [sCorporation(-8_000, { passive: true })] }),
    lines: { "schE.26": 3_000, "schE.32": -3_000, "sch1.5": 0 },
  },
  {
    why: "an unallowed loss is shared in proportion to what the allowance left",
    given: single({
      ...job(140_000),
      ...rental(-15_000),
      k1s: [sCorporation(-30_000, { passive: true }), sCorporation(8_000, { passive: true })],
    }),
    lines: { "schE.26": -7_000, "schE.32": 2_000, "sch1.5": -5_000 },
  },
  {
    why: "half of benefits, in the first tier",
    given: single({ ...job(9_400), ...pension(18_600), ...benefits(5_980), interest: [{ interest: 990 }] }),
    lines: { "1040.6b": 2_990 },
    rules: ["benefits_base"],
  },
  {
    why: "an IRA deduction brings income under the base amount",
    given: joint({
      ...job(14_000),
      ...pension(15_500),
      ...benefits(5_600),
      ...ira(1_000),
      interest: [{ interest: 250 }],
    }),
    lines: { "1040.6b": 0, "sch1.20": 1_000 },
    rules: ["ira_with_benefits"],
  },
  {
    why: "benefits in the second tier",
    given: joint({
      ...pension(38_000),
      ...benefits(10_000),
      interest: [{ interest: 2_300, tax_exempt_interest: 200 }],
    }),
    lines: { "1040.6b": 6_275 },
    rules: ["benefits_second_tier", "benefits_exempt_interest"],
  },
  {
    why: "benefits of a separate filer who lived with the spouse",
    given: cohabiting({ ...job(8_000), ...benefits(4_000) }),
    lines: { "1040.6b": 3_400 },
    rules: ["benefits_separate", "benefits_ceiling"],
  },
  {
    why: "taxable benefits push an IRA into its phase-out",
    given: single({ taxpayer: { age: 66 }, ...job(60_000, covered), ...benefits(24_000), ...ira(8_000) }),
    lines: { "1040.6b": 20_400, "sch1.20": 5_280 },
  },
  {
    why: "a reduced IRA limit rounds up to $10",
    given: single({ taxpayer: { age: 50 }, ...job(81_234, covered), ...ira(8_000) }),
    lines: { "sch1.20": 4_620 },
    rules: ["ira_phase_out", "ira_catch_up"],
  },
  {
    why: "a reduced IRA limit is at least $200",
    given: single({ ...job(86_900, covered), ...ira(7_000) }),
    lines: { "sch1.20": 200 },
  },
  { why: "the IRA phase-out ends", given: single({ ...job(87_000, covered), ...ira(7_000) }), lines: { "sch1.20": 0 } },
  {
    why: "the IRA of a spouse who has no job",
    given: joint({ ...job(235_000, covered), ...ira(7_000, "spouse") }),
    lines: { "sch1.20": 3_500 },
    rules: ["ira_spouse_covered", "spousal_ira"],
  },
  {
    why: "the IRA of a separate filer who lived with the spouse",
    given: cohabiting({ ...job(6_000, covered), ...ira(5_000) }),
    lines: { "sch1.20": 2_800 },
    rules: ["ira_separate"],
  },
  {
    why: "a pension is not compensation",
    given: single({ ...job(3_000), ...pension(20_000), ...ira(5_000) }),
    lines: { "sch1.20": 3_000 },
    rules: ["ira_compensation"],
  },
  {
    why: "each educator has a limit",
    given: joint({ ...job(70_000), educator_expenses: [{ amount: 450 }, { owner: "spouse", amount: 200 }] }),
    lines: { "sch1.11": 500 },
    rules: ["educator_limit"],
  },
  {
    why: "an employer's HSA contribution uses up the limit",
    given: single({
      taxpayer: { age: 55 },
      ...job(70_000, { employer_hsa: 1_500 }),
      hsas: [{ coverage: "self", contributions: 5_000 }],
    }),
    lines: { "sch1.13": 3_650 },
    rules: ["hsa_limit", "hsa_catch_up"],
  },
  {
    why: "spouses share a family HSA limit",
    given: joint({
      spouse: { age: 57 },
      ...job(90_000),
      hsas: [
        { coverage: "family", contributions: 6_000 },
        { owner: "spouse", coverage: "self", contributions: 5_000 },
      ],
    }),
    lines: { "sch1.13": 9_300 },
  },
  {
    why: "the spouse's employer uses up part of a family HSA limit",
    given: joint({
      ...job(90_000, { owner: "spouse", employer_hsa: 2_000 }),
      hsas: [{ coverage: "family", contributions: 8_000 }],
    }),
    lines: { "sch1.13": 6_300 },
  },
  {
    why: "a separate filer who lived apart excludes care benefits in full",
    given: head({
      status: "separate",
      lived_with_spouse: false,
      ...job(60_000, { dependent_care_benefits: 5_000 }),
      care: [{ dependent: 0, amount: 6_000 }],
    }),
    lines: { "1040.1e": 0 },
  },
  {
    why: "student loan interest, a third phased out",
    given: single({ ...job(85_000), student_loans: [{ interest: 2_750 }] }),
    lines: { "sch1.21": 1_667 },
    rules: ["student_loan_limit", "student_loan_phase_out"],
  },
  {
    why: "a separate filer's student loan",
    given: cohabiting({ ...job(40_000), student_loans: [{ interest: 900 }] }),
    lines: { "sch1.21": 0 },
    rules: ["student_loan_barred"],
  },
  {
    why: "care benefits beyond the expenses",
    given: head({ ...job(60_000, { dependent_care_benefits: 5_000 }), care: [{ dependent: 0, amount: 4_000 }] }),
    lines: { "1040.1e": 1_000, "1040.1z": 61_000, "sch3.2": 0 },
    rules: ["care_benefits_taxable"],
  },
  {
    why: "care benefits leave part of the limit for two children",
    given: head({
      dependents: [child(3), child(7)],
      ...job(60_000, { dependent_care_benefits: 5_000 }),
      care: [{ dependent: 0, amount: 8_000 }],
    }),
    lines: { "1040.1e": 0, "sch3.2": 200 },
    rules: ["care_benefits_reduce_credit"],
  },
  {
    why: "a rollover, a partly taxable pension, a savings penalty and estimated payments",
    given: single({
      retirement: [
        { gross_distribution: 9_000, taxable_amount: 0, code: "G", ira: true },
        { gross_distribution: 6_000, taxable_amount: 6_000, code: "7", ira: true, federal_withheld: 600 },
        { gross_distribution: 30_000, taxable_amount: 28_000, code: "7" },
      ],
      interest: [{ interest: 400, early_withdrawal_penalty: 75 }],
      estimated_payments: [
        { authority: "federal", amount: 1_000 },
        { authority: "state", amount: 300 },
      ],
    }),
    lines: { "1040.4a": 15_000, "1040.4b": 6_000, "1040.5a": 30_000, "1040.11": 34_325, "1040.33": 1_600 },
  },
  {
    why: "net earnings under $400",
    given: single({ ...job(30_000), ...profit(430) }),
    lines: { "sch2.4": 0 },
    rules: ["self_employment_floor"],
  },
];
