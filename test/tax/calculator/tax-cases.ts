import {
  child,
  cohabiting,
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

const gifts = (amounts: Record<string, number>) => ({
  ...job(50_000),
  gifts: Object.entries(amounts).map(([kind, amount]) => ({ kind, amount })),
});
const mortgage = (interest: number, principal: number, originated: string) => ({
  mortgages: [{ interest, principal, originated }],
});
const bonds = (amount: number) => ({ interest: [{ tax_exempt_interest: amount, private_activity_interest: amount }] });
const student = { taxpayer: { age: 20, full_time_student: true }, claimed_as_dependent: true };

export const DEDUCTION_CASES: WorkedReturn[] = [
  {
    why: "two aged spouses, one blind",
    given: joint({ taxpayer: { age: 65, blind: true }, spouse: { age: 70 }, ...pension(60_000) }),
    lines: { "1040.12": 33_850 },
    rules: ["aged_addition", "blind_addition"],
  },
  {
    why: "an aged surviving spouse adds the married amount",
    given: single({ status: "surviving", taxpayer: { age: 66 }, dependents: [child(16)], ...job(50_000) }),
    lines: { "1040.12": 30_750 },
  },
  {
    why: "a dependent with a job",
    given: single({ ...student, ...job(3_000) }),
    lines: { "1040.12": 3_450 },
    rules: ["dependent_standard_deduction"],
  },
  {
    why: "a dependent's minimum",
    given: single({ ...student, interest: [{ interest: 2_000 }] }),
    lines: { "1040.12": 1_300, "1040.16": 70 },
  },
  {
    why: "the spouse itemizes",
    given: cohabiting({ spouse_itemizes: true, ...job(50_000, { state_withheld: 2_000 }) }),
    lines: { "1040.12": 2_000 },
    rules: ["spouse_itemizes"],
  },
  {
    why: "every part of Schedule A",
    given: single({
      ...gifts({ cash: 1_000 }),
      ...job(100_000, { state_withheld: 6_000 }),
      ...mortgage(9_000, 200_000, "2019-05-01"),
      medical: [{ amount: 10_000, reimbursed: 500 }],
      property_taxes: [{ amount: 7_000 }],
    }),
    lines: { "schA.4": 2_000, "schA.7": 10_000, "schA.10": 9_000, "schA.14": 1_000, "1040.12": 22_000 },
    rules: ["itemizing", "medical_floor", "salt_cap"],
  },
  {
    why: "a large mortgage",
    given: single({ ...job(190_000), ...mortgage(40_000, 1_000_000, "2017-12-16") }),
    lines: { "schA.10": 30_000 },
    rules: ["mortgage_limit"],
  },
  {
    why: "a large older mortgage",
    given: single({ ...job(190_000), ...mortgage(48_000, 1_200_000, "2017-12-15") }),
    lines: { "schA.10": 40_000 },
    rules: ["older_mortgage_limit"],
  },
  {
    why: "cash above 60%",
    given: single(gifts({ cash: 40_000 })),
    lines: { "schA.14": 30_000 },
    rules: ["cash_gift_limit"],
  },
  {
    why: "stock above 30%",
    given: single(gifts({ appreciated_stock: 20_000 })),
    lines: { "schA.14": 15_000 },
    rules: ["appreciated_gift_limit"],
  },
  {
    why: "cash and goods above 50%",
    given: single(gifts({ cash: 10_000, goods: 20_000 })),
    lines: { "schA.14": 25_000 },
    rules: ["property_gift_limit"],
  },
  {
    why: "business income is net of half the self-employment tax",
    given: single({ ...job(100_000), ...profit(20_000) }),
    lines: { "sch2.4": 2_826, "1040.13": 3_717 },
    rules: ["qbi_self_employment_tax"],
  },
  {
    why: "past the phase-in, half of wages",
    given: single({ k1s: [sCorporation(300_000, { w2_wages: 40_000 })] }),
    lines: { "1040.13": 20_000 },
    rules: ["qbi_wage_limit"],
  },
  {
    why: "past the phase-in, wages and property",
    given: single({ k1s: [sCorporation(300_000, { w2_wages: 40_000, ubia: 1_000_000 })] }),
    lines: { "1040.13": 35_000 },
    rules: ["qbi_property_limit"],
  },
  {
    why: "one business's wages do not help another",
    given: single({ k1s: [sCorporation(200_000), sCorporation(100_000, { w2_wages: 500_000 })] }),
    lines: { "1040.13": 20_000 },
  },
  {
    why: "halfway through the phase-in",
    given: single({ k1s: [sCorporation(231_550, { w2_wages: 40_000 })] }),
    lines: { "1040.13": 33_155 },
    rules: ["qbi_phase_in"],
  },
  {
    why: "a service business halfway through the phase-in",
    given: single({ k1s: [sCorporation(231_550, { w2_wages: 200_000, sstb: true })] }),
    lines: { "1040.13": 23_155 },
    rules: ["qbi_service_business"],
  },
  {
    why: "a spouse's loss, and section 199A dividends",
    given: joint({
      ...job(100_000),
      k1s: [sCorporation(50_000), sCorporation(-20_000, { owner: "spouse" })],
      dividends: [{ ordinary_dividends: 1_000, section_199a_dividends: 1_000 }],
    }),
    lines: { "1040.13": 6_200 },
    rules: ["qbi_loss_netting", "qbi_reit_dividends"],
  },
];

export const TAX_CASES: WorkedReturn[] = [
  {
    why: "dividends that straddle the zero rate",
    given: single({
      ...job(50_000),
      dividends: [{ ordinary_dividends: 20_000, qualified_dividends: 20_000, foreign_tax: 250 }],
    }),
    lines: { "1040.16": 5_272, "sch3.1": 250 },
    rules: ["preferential_rates", "gain_zero_rate"],
  },
  {
    why: "a gain in the gap where 12% beats 15%",
    given: single({ ...job(61_625), ...sales(lot(125)) }),
    lines: { "1040.15": 47_150, "1040.16": 5_426 },
  },
  {
    why: "a large gain phases out the AMT exemption",
    given: single({ ...job(250_000), ...sales(lot(1_500_000)) }),
    lines: { "1040.16": 338_840, "1040.17": 12_334, "sch2.11": 450, "sch2.12": 57_000 },
    rules: ["gain_top_rate", "amt", "amt_exemption_phase_out", "niit", "additional_medicare_wages"],
  },
  {
    why: "private activity bonds",
    given: single({ ...job(100_000), ...bonds(100_000) }),
    lines: { "f6251.9": 29_718, "1040.17": 15_877 },
    rules: ["amt_private_activity_bonds"],
  },
  {
    why: "a separate filer $20,000 past the end of the AMT exemption",
    given: cohabiting({ ...job(100_000), ...bonds(795_950) }),
    lines: { "f6251.4": 900_950 },
    rules: ["amt_separate"],
  },
  {
    why: "wages use up the wage base and the Medicare threshold first",
    given: single({ ...job(160_000), ...profit(50_000) }),
    lines: { "schSE.6": 46_175, "sch2.4": 2_405, "f8959.13": 56 },
    rules: ["self_employment_wage_base", "additional_medicare_self_employment"],
  },
  {
    why: "a general partner's guaranteed payments are not business income",
    given: single({
      ...job(100_000),
      k1s: [
        {
          entity: "partnership",
          passive: false,
          ordinary_income: 30_000,
          guaranteed_payments: 10_000,
          self_employment_earnings: 40_000,
        },
      ],
    }),
    lines: { "schE.32": 40_000, "sch2.4": 5_652, "1040.13": 5_576 },
    rules: ["partner_self_employment"],
  },
  {
    why: "an early distribution",
    given: single(pension(10_000, "1")),
    lines: { "sch2.8": 1_000 },
    rules: ["early_distribution"],
  },
  {
    why: "Additional Medicare Tax withheld but not owed",
    given: joint(job(230_000)),
    lines: { "sch2.11": 0, "1040.25c": 270 },
    rules: ["additional_medicare_withholding"],
  },
  {
    why: "deferrals bear Additional Medicare Tax",
    given: single(job(210_000, { elective_deferrals: 20_000 })),
    lines: { "sch2.11": 270 },
  },
  {
    why: "passive income just over the investment tax threshold",
    given: single({ ...job(190_000), interest: [{ interest: 5_000 }], k1s: [sCorporation(15_000, { passive: true })] }),
    lines: { "f8960.12": 20_000, "sch2.12": 380 },
    rules: ["niit_excess_income", "niit_passive_income"],
  },
  {
    why: "two employers withhold past the wage base",
    given: single({ w2s: [{ wages: 120_000 }, { wages: 100_000 }] }),
    lines: { "sch3.11": 3_187, "1040.31": 3_187 },
    rules: ["excess_social_security"],
  },
  {
    why: "one employer's mistake is no credit",
    given: single(job(180_000, { social_security_tax: 11_160 })),
    lines: { "sch3.11": 0 },
  },
];
