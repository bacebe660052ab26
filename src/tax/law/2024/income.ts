import { code, dollars, dollarsByStatus, indexed, plain, rate } from "../provision.js";

const RETIREMENT_NOTICE = "Notice 2023-75";
const HSA_PROCEDURE = "Rev. Proc. 2023-23";

/** What counts as income, and the adjustments to it. */
export const INCOME = {
  mealsRate: rate("Deductible share of business meals", code("274(n)(1)"), "50"),
  businessLossLimit: dollarsByStatus("Excess business loss threshold", indexed("461(l)(3)"), {
    joint: 610_000,
    others: 305_000,
  }),
  capitalLossLimit: dollarsByStatus("Capital loss limit", code("1211(b)"), { separate: 1_500, others: 3_000 }),
  rentalAllowance: dollarsByStatus("Rental loss allowance", code("469(i)(2), (5)"), {
    separate: 12_500,
    others: 25_000,
  }),
  rentalAllowanceStart: dollarsByStatus("Rental loss allowance: phase-out start", code("469(i)(3), (5)"), {
    separate: 50_000,
    others: 100_000,
  }),
  rentalAllowancePhaseOutRate: rate("Rental loss allowance: phase-out rate", code("469(i)(3)(A)"), "50"),
  careBenefitExclusion: dollars("Dependent care benefits: exclusion limit", code("129(a)(2)"), 5_000),

  benefitsBase: dollarsByStatus("Social Security benefits: base amount", code("86(c)(1)"), {
    joint: 32_000,
    others: 25_000,
  }),
  benefitsAdjustedBase: dollarsByStatus("Social Security benefits: adjusted base amount", code("86(c)(2)"), {
    joint: 44_000,
    others: 34_000,
  }),
  benefitsLowerRate: rate("Social Security benefits: first-tier share", code("86(a)(1)"), "50"),
  benefitsUpperRate: rate("Social Security benefits: second-tier share", code("86(a)(2)"), "85"),

  educatorLimit: dollars("Educator expenses: limit for each educator", indexed("62(a)(2)(D)"), 300),
  hsaSelfLimit: dollars("HSA: limit for self-only coverage", indexed("223(b)(2)(A)", HSA_PROCEDURE), 4_150),
  hsaFamilyLimit: dollars("HSA: limit for family coverage", indexed("223(b)(2)(B)", HSA_PROCEDURE), 8_300),
  hsaCatchUp: dollars("HSA: catch-up amount", code("223(b)(3)"), 1_000),
  hsaCatchUpAge: plain("HSA: catch-up age", code("223(b)(3)"), 55),

  iraLimit: dollars("IRA: contribution limit", indexed("219(b)(5)(A)", RETIREMENT_NOTICE), 7_000),
  iraCatchUp: dollars("IRA: catch-up amount", code("219(b)(5)(B)"), 1_000),
  iraCatchUpAge: plain("IRA: catch-up age", code("219(b)(5)(B)"), 50),
  iraCoveredStart: dollarsByStatus(
    "IRA: phase-out start for a person covered by a plan at work",
    indexed("219(g)(3)(B)", RETIREMENT_NOTICE),
    { joint: 123_000, surviving: 123_000, others: 77_000 },
  ),
  iraCoveredRange: dollarsByStatus("IRA: phase-out range for a person covered by a plan at work", code("219(g)(2)"), {
    joint: 20_000,
    surviving: 20_000,
    others: 10_000,
  }),
  iraCohabitingStart: dollars(
    "IRA: phase-out start for a separate filer who lived with the spouse",
    code("219(g)(3)(B)(iii)"),
    0,
  ),
  iraSpouseCoveredStart: dollars(
    "IRA: phase-out start on a joint return when only the other spouse is covered",
    indexed("219(g)(7)", RETIREMENT_NOTICE),
    230_000,
  ),
  iraSpouseCoveredRange: dollars(
    "IRA: phase-out range on a joint return when only the other spouse is covered",
    code("219(g)(7)"),
    10_000,
  ),
  iraRoundingStep: dollars("IRA: a reduced limit is rounded up to a multiple of", code("219(g)(2)(C)"), 10),
  iraMinimumLimit: dollars("IRA: smallest reduced limit above zero", code("219(g)(2)(B)"), 200),

  studentLoanLimit: dollars("Student loan interest: limit", code("221(b)(1)"), 2_500),
  studentLoanStart: dollarsByStatus("Student loan interest: phase-out start", indexed("221(b)(2)"), {
    joint: 165_000,
    others: 80_000,
  }),
  studentLoanRange: dollarsByStatus("Student loan interest: phase-out range", code("221(b)(2)"), {
    joint: 30_000,
    others: 15_000,
  }),
};
