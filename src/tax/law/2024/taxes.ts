import { code, dollars, dollarsByStatus, indexed, listsOf, rate } from "../provision.js";

const brackets = (count: number) => listsOf(Array.from({ length: count }, (_, index) => `Bracket ${index + 1}`));
const JOINT_BRACKET_TOPS = [23_200, 94_300, 201_050, 383_900, 487_450, 731_200];

export const TAXES = {
  ordinaryRates: brackets(7).rates("Income tax rates", code("1(j)(2)"), ["10", "12", "22", "24", "32", "35", "37"]),
  bracketTops: brackets(6).dollarsByStatus("Income tax brackets: upper limits", indexed("1(j)(2)"), {
    joint: JOINT_BRACKET_TOPS,
    surviving: JOINT_BRACKET_TOPS,
    separate: [11_600, 47_150, 100_525, 191_950, 243_725, 365_600],
    head: [16_550, 63_100, 100_500, 191_950, 243_700, 609_350],
    others: [11_600, 47_150, 100_525, 191_950, 243_725, 609_350],
  }),
  gainRates: brackets(3).rates("Capital gain rates", code("1(h)(1)"), ["0", "15", "20"]),
  gainBracketTops: brackets(2).dollarsByStatus("Capital gain brackets: upper limits", indexed("1(j)(5)"), {
    joint: [94_050, 583_750],
    surviving: [94_050, 583_750],
    separate: [47_025, 291_850],
    head: [63_000, 551_350],
    others: [47_025, 518_900],
  }),
  kiddieTaxThreshold: dollars("Unearned income above which a child files Form 8615", indexed("1(g)(4)"), 2_600),

  amtExemption: dollarsByStatus("Alternative minimum tax: exemption", indexed("55(d)(1), (4)"), {
    joint: 133_300,
    surviving: 133_300,
    separate: 66_650,
    others: 85_700,
  }),
  amtExemptionStart: dollarsByStatus("Alternative minimum tax: exemption phase-out start", indexed("55(d)(2), (4)"), {
    joint: 1_218_700,
    surviving: 1_218_700,
    others: 609_350,
  }),
  amtPhaseOutRate: rate("Alternative minimum tax: exemption phase-out rate", code("55(d)(2)"), "25"),
  amtRates: brackets(2).rates("Alternative minimum tax: rates", code("55(b)(1)"), ["26", "28"]),
  amtBracketTops: brackets(1).dollarsByStatus("Alternative minimum tax brackets: upper limit", indexed("55(b)(1)"), {
    separate: [116_300],
    others: [232_600],
  }),

  wageBase: dollars("Social Security wage base", indexed("1402(b)(1)", "88 Fed. Reg. 72803"), 168_600),
  employeeSocialSecurityRate: rate("Employee's Social Security tax rate", code("3101(a)"), "6.2"),
  employeeMedicareRate: rate("Employee's Medicare tax rate", code("3101(b)(1)"), "1.45"),
  netEarningsRate: rate("Self-employment tax: share of profit that is net earnings", code("1402(a)(12)"), "92.35"),
  netEarningsFloor: dollars("Self-employment tax: smallest net earnings that are taxed", code("1402(b)(2)"), 400),
  selfEmploymentSocialSecurityRate: rate("Self-employment tax: Social Security rate", code("1401(a)"), "12.4"),
  selfEmploymentMedicareRate: rate("Self-employment tax: Medicare rate", code("1401(b)(1)"), "2.9"),
  selfEmploymentDeductionRate: rate("Self-employment tax: deductible share", code("164(f)"), "50"),

  additionalMedicareRate: rate("Additional Medicare Tax: rate", code("3101(b)(2), 1401(b)(2)"), "0.9"),
  additionalMedicareThreshold: dollarsByStatus("Additional Medicare Tax: threshold", code("3101(b)(2)"), {
    joint: 250_000,
    separate: 125_000,
    others: 200_000,
  }),
  additionalMedicareWithholdingStart: dollars(
    "Additional Medicare Tax: wages above which an employer withholds it",
    code("3102(f)(1)"),
    200_000,
  ),
  niitRate: rate("Net investment income tax: rate", code("1411(a)(1)"), "3.8"),
  niitThreshold: dollarsByStatus("Net investment income tax: threshold", code("1411(b)"), {
    joint: 250_000,
    surviving: 250_000,
    separate: 125_000,
    others: 200_000,
  }),
  earlyDistributionRate: rate("Additional tax on early distributions: rate", code("72(t)(1)"), "10"),
};
