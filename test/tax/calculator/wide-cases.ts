import {
  child,
  cohabiting,
  head,
  job,
  joint,
  lot,
  pension,
  sales,
  sCorporation,
  single,
  type WorkedReturn,
} from "./build.js";

export const business = (receipts: number, facts = {}) => ({ businesses: [{ other_receipts: receipts, ...facts }] });
export const office = (costs = {}) => ({
  home_office: { method: "actual", office_area: 200, home_area: 2_000, ...costs },
});

export const policy = (months: number, premium: number, benchmark: number, advance: number) => ({
  marketplace: [
    { months: Array.from({ length: months }, (_, index) => ({ month: index + 1, premium, benchmark, advance })) },
  ],
});

export const minor = (facts = {}, parent = {}) =>
  single({
    taxpayer: { age: 15 },
    claimed_as_dependent: true,
    parent: { status: "joint", taxable_income: 200_000, ...parent },
    ...facts,
  });

const HSA_SPENDING = { hsa_distributions: [{ gross_distribution: 3_000, code: "1", qualified_expenses: 1_000 }] };

export const WIDE_CASES: WorkedReturn[] = [
  {
    why: "a child released to the other parent still makes a head of household, with the EIC",
    given: head({ ...job(30_000), dependents: [child(5, { release: "given" })] }),
    lines: { "1040.19": 0, "1040.27": 3_050, "1040.28": 0 },
    rules: ["child_not_claimed"],
  },
  {
    why: "the parent who received the release has the child tax credit alone",
    given: single({ ...job(30_000), dependents: [child(5, { release: "received", months_in_home: 2 })] }),
    lines: { "1040.19": 1_616, "1040.27": 0, "1040.28": 384 },
    rules: ["child_released"],
  },
  {
    why: "a filer without a work-valid number has no EIC",
    given: head({ ...job(20_000), taxpayer: { age: 40, has_ssn: false } }),
    lines: { "1040.27": 0, "1040.28": 1_700 },
    rules: ["eic_filer_ssn"],
  },
  {
    why: "spouses apart since June",
    given: cohabiting({ ...job(20_000), apart_last_six_months: true, dependents: [child(5)] }),
    lines: { "1040.27": 4_213 },
    rules: ["spouses_apart"],
  },
  {
    why: "combat pay is elected when it raises the EIC",
    given: head(job(4_000, { box12: [{ code: "Q", amount: 10_000 }] })),
    lines: { "1040.1i": 10_000, "1040.1z": 4_000, "1040.27": 4_213, "1040.28": 1_700 },
    rules: ["combat_pay"],
  },
  {
    why: "and not when it lowers it",
    given: head(job(20_000, { box12: [{ code: "q", amount: 15_000 }] })),
    lines: { "1040.1i": 0, "1040.27": 4_213 },
  },
  {
    why: "unless the filer insists",
    given: head({
      ...job(20_000, { box12: [{ code: "Q", amount: 10_000 }] }),
      taxpayer: { age: 40, elects_combat_pay: true },
    }),
    lines: { "1040.1i": 10_000, "1040.27": 3_050 },
  },
  {
    why: "a disability pension is earned income before retirement age",
    given: head({
      retirement: [{ gross_distribution: 13_000, taxable_amount: 13_000, code: "3", before_retirement_age: true }],
    }),
    lines: { "1040.1h": 13_000, "1040.1z": 13_000, "1040.5b": 0, "1040.27": 4_213 },
    rules: ["disability_pension"],
  },
  {
    why: "Schedule R under 65 stops at the disability income",
    given: single({ ...job(16_000), taxpayer: { age: 50, disability_income: 4_500 } }),
    lines: { "sch3.6d": 38 },
    rules: ["disabled_credit", "disabled_credit_income"],
  },
  {
    why: "care benefits carried in and forfeited",
    given: head({
      ...job(60_000, { dependent_care_benefits: 5_000 }),
      taxpayer: { age: 40, care_benefits_carried_over: 1_000, care_benefits_unused: 300 },
      care: [{ dependent: 0, amount: 8_000 }],
    }),
    lines: { "1040.1e": 700 },
    rules: ["care_benefits_carried", "care_benefits_unused"],
  },
  {
    why: "a receipt on two forms counts once",
    given: single({
      businesses: [
        {
          forms_1099_nec: [{ compensation: 10_000 }],
          forms_1099_k: [{ gross_amount: 25_000, also_on_1099_nec: 4_000, federal_withheld: 90 }],
        },
      ],
    }),
    lines: { "schC.7": 31_000, "1040.25b": 90 },
    rules: ["receipts_reported_twice"],
  },
  {
    why: "the simplified home office stops at 300 square feet",
    given: single(business(40_000, { home_office: { method: "simplified", office_area: 400, home_area: 2_000 } })),
    lines: { "schC.30": 1_500, "sch1.3": 38_500 },
    rules: ["office_area_limit"],
  },
  {
    why: "a small profit absorbs interest and taxes first, and Schedule A loses them",
    given: single({
      ...job(100_000),
      ...business(
        3_000,
        office({
          mortgage_interest: 10_000,
          real_estate_taxes: 4_000,
          operating_expenses: 12_000,
          operating_carryover: 600,
          building_basis: 300_000,
        }),
      ),
      mortgages: [{ interest: 10_000, principal: 200_000, originated: "2020-01-10" }],
      property_taxes: [{ amount: 4_000 }],
      gifts: [{ kind: "cash", amount: 5_000 }],
    }),
    lines: { "schC.30": 3_000, "f8829.43": 200, "schA.7": 3_600, "schA.10": 9_000 },
    rules: ["office_income_limit", "office_carryover", "office_share_not_itemized"],
  },
  {
    why: "a tenth of the building is depreciated",
    given: single(business(40_000, office({ building_basis: 300_000 }))),
    lines: { "schC.30": 769 },
    rules: ["office_depreciation"],
  },
  {
    why: "a SEP is a fifth of net earnings, reduces QBI and is a plan at work",
    given: single({
      ...business(100_000, { sep_contribution: 25_000, health_premiums: 9_000 }),
      ...pension(30_000),
      ira_contributions: [{ traditional_contributions: 7_000 }],
    }),
    lines: { "sch1.16": 18_587, "sch1.17": 9_000, "sch1.20": 0, "f8606.14": 7_000, "1040.13": 13_070 },
    rules: ["sep_limit", "sep_covers_owner", "qbi_owner_deductions"],
  },
  {
    why: "health premiums stop at the profit, less half the tax",
    given: single(business(5_000, { health_premiums: 8_000 })),
    lines: { "sch1.17": 4_647, "1040.11": 0 },
    rules: ["health_premium_limit"],
  },
  {
    why: "last year's qualified loss comes off first",
    given: single({ ...job(60_000), k1s: [sCorporation(30_000)], qbi_loss_carryover: 10_000 }),
    lines: { "1040.13": 4_000, "f8995.16": 0 },
    rules: ["qbi_loss_carryover"],
  },
  {
    why: "and what is left of it carries on",
    given: single({ ...job(60_000), k1s: [sCorporation(30_000)], qbi_loss_carryover: 45_000 }),
    lines: { "1040.13": 0, "f8995.16": 15_000 },
  },
  {
    why: "a suspended loss uses this year's profit and allowance",
    given: single({
      ...job(130_000),
      rentals: [
        {
          rents: 0,
          forms_1099_misc: [{ rents: 12_000 }],
          expenses: [{ category: "repairs", amount: 10_000 }],
          active_participation: true,
          suspended_loss: 20_000,
        },
      ],
    }),
    lines: { "f8582.3": -18_000, "f8582.9": 10_000, "schE.26": -10_000 },
    rules: ["suspended_loss"],
  },
  {
    why: "market discount is interest",
    given: single(sales(lot(1_000, { market_discount: 300 }))),
    lines: { "1040.2b": 300, "schD.15": 700 },
    rules: ["market_discount"],
  },
  {
    why: "lots without a date",
    given: single(
      sales(lot(500, { acquired: "VARIOUS", term: "short", noncovered: true }), lot(900, { acquired: "Inherited" })),
    ),
    lines: { "schD.7": 500, "schD.15": 900 },
  },
  {
    why: "28% and 25% gain, after a carried-over loss",
    given: single({
      ...job(314_600),
      ...sales(lot(20_000, { collectible: true })),
      dividends: [{ capital_gain_distributions: 10_000, section_1250_gain: 10_000 }],
      long_term_loss_carryover: 5_000,
    }),
    lines: { "schD.18": 15_000, "schD.19": 10_000, "1040.16": 82_075 },
    rules: ["collectibles_rate", "depreciation_gain_rate", "special_gain_losses"],
  },
  {
    why: "in a low bracket, collectibles are taxed as other income",
    given: single({ ...job(50_000), ...sales(lot(10_000, { collectible: true })) }),
    lines: { "1040.16": 5_216 },
  },
  {
    why: "a child's interest crosses the parent's bracket, with a sibling's",
    given: minor({ interest: [{ interest: 10_000 }] }, { other_childrens_income: 2_600 }),
    lines: { "f8615.5": 7_400, "f8615.13": 1_760, "1040.16": 1_890 },
    rules: ["kiddie_tax", "kiddie_tax_siblings"],
  },
  {
    why: "a child's qualified dividends keep their rate",
    given: minor({ dividends: [{ ordinary_dividends: 10_000, qualified_dividends: 10_000 }] }),
    lines: { "1040.16": 1_110 },
  },
  {
    why: "gambling losses stop at the winnings",
    given: single({
      ...job(80_000),
      gambling: [{ winnings: 20_000, federal_withheld: 4_800 }],
      gambling_losses: 26_000,
    }),
    lines: { "sch1.8b": 20_000, "schA.16": 20_000, "1040.25c": 4_800 },
    rules: ["gambling_loss_limit"],
  },
  {
    why: "a backdoor Roth beside an older IRA is mostly taxable, and not early",
    given: single({
      ...job(200_000, { retirement_plan: true }),
      ira_contributions: [{ traditional_contributions: 7_000, nondeductible: 7_000 }],
      retirement: [{ gross_distribution: 7_000, taxable_amount: 7_000, code: "1", ira: true, converted: 7_000 }],
      ira_basis: [{ year_end_value: 63_000 }],
    }),
    lines: { "1040.4a": 7_000, "1040.4b": 6_300, "f8606.14": 6_300, "f8606.18": 6_300, "sch2.8": 0 },
    rules: ["ira_nondeductible", "ira_basis", "ira_pro_rata"],
  },
  {
    why: "an early Roth distribution takes contributions first",
    given: single({ ...pension(10_000, "J"), ira_basis: [{ year_end_value: 0, roth_basis: 8_000 }] }),
    lines: { "1040.4a": 10_000, "1040.4b": 2_000, "sch2.8": 200 },
    rules: ["roth_basis"],
  },
  {
    why: "code S costs a quarter",
    given: single({ retirement: [{ gross_distribution: 4_000, taxable_amount: 4_000, code: "S", ira: true }] }),
    lines: { "sch2.8": 1_000 },
    rules: ["early_simple_distribution"],
  },
  {
    why: "an HSA distribution that was not spent on care",
    given: single(HSA_SPENDING),
    lines: { "sch1.8f": 2_000, "sch2.17c": 400 },
    rules: ["hsa_qualified_expenses"],
  },
  {
    why: "bears no additional tax after 65",
    given: single({ ...HSA_SPENDING, taxpayer: { age: 66 } }),
    lines: { "sch1.8f": 2_000, "sch2.17c": 0 },
    rules: ["hsa_tax_exception"],
  },
  {
    why: "exempt interest takes household income to twice the poverty line",
    given: single({ ...job(29_000), interest: [{ tax_exempt_interest: 160 }], ...policy(12, 500, 450, 300) }),
    lines: { "f8962.8a": 583, "f8962.24": 4_817, "sch3.9": 1_217, "1040.31": 1_217 },
    rules: ["premium_untaxed_income"],
  },
  {
    why: "an excess advance is repaid only up to the limit",
    given: single({ ...job(40_000), ...policy(12, 500, 400, 400) }),
    lines: { "f8962.24": 2_816, "sch2.1a": 950, "1040.17": 950 },
    rules: ["premium_repayment_limit"],
  },
  {
    why: "half a year on a cheap plan in Alaska, with a dependent who files",
    given: head({
      ...job(40_000),
      dependents: [child(17, { modified_agi: 15_000 })],
      residence: "Alaska",
      ...policy(6, 700, 900, 0),
    }),
    lines: { "f8962.8a": 1_606, "f8962.24": 4_200 },
    rules: ["premium_dependents_income", "premium_poverty_table", "premium_paid_limit"],
  },
  {
    why: "no premium credit below the poverty line without an advance",
    given: single({ ...job(10_000), ...policy(12, 500, 450, 0) }),
    lines: { "f8962.24": 0 },
    rules: ["premium_poverty_line"],
  },
  {
    why: "a separate filer repays the advance",
    given: cohabiting({ ...job(40_000), ...policy(12, 500, 400, 400) }),
    lines: { "f8962.24": 0, "sch2.1a": 1_900 },
    rules: ["premium_separate"],
  },
  {
    why: "uncollected taxes, and a deferral to a 403(b) plan",
    given: single(
      job(22_000, {
        box12: [
          { code: "A", amount: 100 },
          { code: "B", amount: 20 },
          { code: "E", amount: 600 },
          { code: "D", amount: 200 },
          { code: "DD", amount: 9_000 },
        ],
      }),
    ),
    lines: { "sch2.13": 120, "sch3.4": 400 },
  },
  {
    why: "Form 1099-MISC is income, and a personal Form 1099-K is not",
    given: single({
      miscellaneous: [{ royalties: 700, other_income: 500, alaska_dividend: 1_702, federal_withheld: 50 }],
      personal_payments: [{ gross_amount: 6_000 }],
    }),
    lines: { "schE.26": 700, "sch1.8g": 1_702, "sch1.8z": 500, "1040.9": 2_902, "1040.25b": 50 },
  },
  {
    why: "a Roth rollover is not taxed",
    given: single({
      retirement: [
        { gross_distribution: 9_000, taxable_amount: 0, code: "H" },
        { gross_distribution: 500, taxable_amount: 100, code: "b7" },
      ],
    }),
    lines: { "1040.5a": 9_500, "1040.5b": 100 },
  },
  {
    why: "one spouse's repayment offsets the other's benefits",
    given: joint({
      ...job(90_000),
      social_security: [{ net_benefits: -1_000 }, { owner: "spouse", net_benefits: 11_000 }],
    }),
    lines: { "1040.6a": 10_000, "1040.6b": 8_500 },
  },
  {
    why: "benefits repaid beyond those received are not income",
    given: single({ ...job(90_000), social_security: [{ net_benefits: -1_000 }] }),
    lines: { "1040.6a": -1_000, "1040.6b": 0, "1040.9": 90_000 },
  },
];
