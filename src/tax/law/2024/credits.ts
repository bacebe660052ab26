import { code, dollars, dollarsByStatus, indexed, listsOf, plain, rate } from "../provision.js";

const byChildren = listsOf(["No child", "One child", "Two children", "Three or more children"]);
const byPersons = listsOf(["One qualifying person", "Two or more qualifying persons"]);
const byTier = listsOf(["Tier 1", "Tier 2", "Tier 3"]);
const byBracket = listsOf(["Bracket 1", "Bracket 2"]);

export const CREDITS = {
  childAge: plain("Qualifying child: must be younger than", code("152(c)(3)(A)(i)"), 19),
  studentAge: plain("Qualifying child who is a student: must be younger than", code("152(c)(3)(A)(ii)"), 24),
  adultAge: plain("Age for the saver's credit and a refundable education credit", code("25B(c)(1), 25A(i)"), 18),

  childCreditAge: plain("Child tax credit: the child must be younger than", code("24(c)(1)"), 17),
  childCredit: dollars("Child tax credit: amount for each child", code("24(h)(2)"), 2_000),
  otherDependentCredit: dollars("Credit for other dependents: amount for each", code("24(h)(4)"), 500),
  childCreditStart: dollarsByStatus("Child tax credit: phase-out start", code("24(h)(3)"), {
    joint: 400_000,
    others: 200_000,
  }),
  childCreditStep: dollars("Child tax credit: income in each phase-out step", code("24(b)(1)"), 1_000),
  childCreditStepReduction: dollars("Child tax credit: reduction for each phase-out step", code("24(b)(1)"), 50),
  refundableChildCredit: dollars("Additional child tax credit: limit for each child", indexed("24(h)(5)"), 1_700),
  refundableChildCreditFloor: dollars("Additional child tax credit: earned income floor", code("24(h)(6)"), 2_500),
  refundableChildCreditRate: rate("Additional child tax credit: phase-in rate", code("24(d)(1)(B)(i)"), "15"),
  largeFamilyChildren: plain(
    "Additional child tax credit: children needed for the payroll tax method",
    code("24(d)(1)(B)(ii)"),
    3,
  ),

  eicRates: byChildren.rates("Earned income credit: phase-in rate", code("32(b)(1)"), ["7.65", "34", "40", "45"]),
  eicMaximums: byChildren.dollars("Earned income credit: maximum", indexed("32(b)(2)"), [632, 4_213, 6_960, 7_830]),
  eicStarts: byChildren.dollarsByStatus("Earned income credit: phase-out start", indexed("32(b)(2)"), {
    joint: [17_250, 29_640, 29_640, 29_640],
    others: [10_330, 22_720, 22_720, 22_720],
  }),
  eicPhaseOutRates: byChildren.rates("Earned income credit: phase-out rate", code("32(b)(1)"), [
    "7.65",
    "15.98",
    "21.06",
    "21.06",
  ]),
  eicInvestmentLimit: dollars("Earned income credit: investment income limit", indexed("32(i)"), 11_600),
  eicYoungestAge: plain("Earned income credit without a child: youngest age", code("32(c)(1)(A)(ii)(II)"), 25),
  eicOldestAge: plain("Earned income credit without a child: oldest age", code("32(c)(1)(A)(ii)(II)"), 64),

  foreignTaxLimit: dollarsByStatus("Foreign tax credit: limit without Form 1116", code("904(j)(2)(B)"), {
    joint: 600,
    others: 300,
  }),

  careAge: plain("Dependent care: the child must be younger than", code("21(b)(1)(A)"), 13),
  careExpenseLimits: byPersons.dollars("Dependent care credit: expense limit", code("21(c)"), [3_000, 6_000]),
  careStudentEarnings: byPersons.dollars(
    "Dependent care: monthly earnings deemed for a student spouse",
    code("21(d)(2)"),
    [250, 500],
  ),
  careHighestRate: rate("Dependent care credit: highest rate", code("21(a)(2)"), "35"),
  careLowestRate: rate("Dependent care credit: lowest rate", code("21(a)(2)"), "20"),
  careStart: dollars("Dependent care credit: phase-down start", code("21(a)(2)"), 15_000),
  careStep: dollars("Dependent care credit: income in each phase-down step", code("21(a)(2)"), 2_000),
  careStepReduction: rate("Dependent care credit: rate lost at each phase-down step", code("21(a)(2)"), "1"),

  aotcRates: byBracket.rates("American opportunity credit: rates", code("25A(b)(1)"), ["100", "25"]),
  aotcBracketTops: byBracket.dollars(
    "American opportunity credit: upper limits of expenses",
    code("25A(b)(1)"),
    [2_000, 4_000],
  ),
  aotcYears: plain("American opportunity credit: years for each student", code("25A(b)(2)(A)"), 4),
  aotcRefundableRate: rate("American opportunity credit: refundable share", code("25A(i)"), "40"),
  lifetimeLearningRate: rate("Lifetime learning credit: rate", code("25A(c)(1)"), "20"),
  lifetimeLearningLimit: dollars("Lifetime learning credit: expense limit", code("25A(c)(1)"), 10_000),
  educationStart: dollarsByStatus("Education credits: phase-out start", code("25A(d)(1)"), {
    joint: 160_000,
    others: 80_000,
  }),
  educationRange: dollarsByStatus("Education credits: phase-out range", code("25A(d)(1)"), {
    joint: 20_000,
    others: 10_000,
  }),

  saverLimit: dollars("Saver's credit: contribution limit for each person", code("25B(a)"), 2_000),
  saverRates: byTier.rates("Saver's credit: rates", code("25B(b)(1)"), ["50", "20", "10"]),
  saverTierTops: byTier.dollarsByStatus("Saver's credit: upper limits of income", indexed("25B(b)", "Notice 2023-75"), {
    joint: [46_000, 50_000, 76_500],
    head: [34_500, 37_500, 57_375],
    others: [23_000, 25_000, 38_250],
  }),

  elderlyAmount: dollarsByStatus("Elderly credit: initial amount when one filer qualifies", code("22(c)(2)(A)"), {
    separate: 3_750,
    others: 5_000,
  }),
  elderlyCoupleAmount: dollars("Elderly credit: initial amount when both spouses qualify", code("22(c)(2)(A)"), 7_500),
  elderlyStart: dollarsByStatus("Elderly credit: phase-out start", code("22(d)"), {
    joint: 10_000,
    separate: 5_000,
    others: 7_500,
  }),
  elderlyPhaseOutRate: rate("Elderly credit: phase-out rate", code("22(d)"), "50"),
  elderlyRate: rate("Elderly credit: rate", code("22(a)"), "15"),
};
