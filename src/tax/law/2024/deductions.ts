import { code, dollars, dollarsByStatus, indexed, plain, rate } from "../provision.js";

export const DEDUCTIONS = {
  standardDeduction: dollarsByStatus("Basic standard deduction", indexed("63(c)(2), (7)"), {
    joint: 29_200,
    surviving: 29_200,
    head: 21_900,
    others: 14_600,
  }),
  agedOrBlindAddition: dollarsByStatus("Additional standard deduction for age or blindness", indexed("63(f)"), {
    single: 1_950,
    head: 1_950,
    others: 1_550,
  }),
  seniorAge: plain("Age for the additional standard deduction and the elderly credit", code("63(f)(1), 22(b)"), 65),
  dependentMinimumDeduction: dollars("Standard deduction of a dependent: minimum", indexed("63(c)(5)(A)"), 1_300),
  dependentEarningsAddition: dollars(
    "Standard deduction of a dependent: addition to earned income",
    indexed("63(c)(5)(B)"),
    450,
  ),

  medicalFloorRate: rate("Medical expenses: floor as a share of adjusted gross income", code("213(a)"), "7.5"),
  saltCap: dollarsByStatus("State and local taxes: cap", code("164(b)(6)"), { separate: 5_000, others: 10_000 }),
  mortgageDebtLimit: dollarsByStatus("Mortgage debt limit", code("163(h)(3)(F)(i)(II)"), {
    separate: 375_000,
    others: 750_000,
  }),
  olderMortgageDebtLimit: dollarsByStatus("Mortgage debt limit for older loans", code("163(h)(3)(B)(ii)"), {
    separate: 500_000,
    others: 1_000_000,
  }),
  olderMortgageLastDay: plain("Last origination date of an older loan", code("163(h)(3)(F)(i)(III)"), "2017-12-15"),
  cashGiftLimit: rate("Gifts of cash: limit as a share of adjusted gross income", code("170(b)(1)(G)"), "60"),
  propertyGiftLimit: rate("Gifts of property: limit as a share of adjusted gross income", code("170(b)(1)(A)"), "50"),
  appreciatedGiftLimit: rate(
    "Gifts of capital gain property: limit as a share of adjusted gross income",
    code("170(b)(1)(C)"),
    "30",
  ),

  qbiRate: rate("Qualified business income: deduction rate", code("199A(a), (b)"), "20"),
  qbiThreshold: dollarsByStatus("Qualified business income: threshold", indexed("199A(e)(2)"), {
    joint: 383_900,
    others: 191_950,
  }),
  qbiRange: dollarsByStatus("Qualified business income: phase-in range", code("199A(b)(3)(B), (d)(3)"), {
    joint: 100_000,
    others: 50_000,
  }),
  qbiWageRate: rate("Qualified business income: share of W-2 wages alone", code("199A(b)(2)(B)(i)"), "50"),
  qbiWageAndPropertyRate: rate(
    "Qualified business income: share of W-2 wages when property counts",
    code("199A(b)(2)(B)(ii)"),
    "25",
  ),
  qbiPropertyRate: rate("Qualified business income: share of qualified property", code("199A(b)(2)(B)(ii)"), "2.5"),
};
