import { InputError } from "../../core/errors.js";
import { type Amount, add, lossIn, total, ZERO } from "../amount.js";
import type { Dependents } from "./dependents.js";
import { type Earner, earners } from "./earnings.js";
import { capped, type Filing, ownedBy, under } from "./filing.js";
import { careBenefits } from "./form-2441.js";
import { hsaDeduction } from "./form-8889.js";
import { iraDeduction } from "./ira-worksheet.js";
import { scheduleC } from "./schedule-c.js";
import { scheduleD } from "./schedule-d.js";
import { scheduleE } from "./schedule-e.js";
import { scheduleSE } from "./schedule-se.js";
import { taxableBenefits } from "./social-security-worksheet.js";
import { studentLoanDeduction } from "./student-loan-worksheet.js";

/** Form 1040, lines 1 to 6a: what the payers reported. */
function reportedIncome({ household }: Filing, taxableCareBenefits: Amount) {
  const { w2s, interest, dividends, retirement, socialSecurity } = household;
  const iras = retirement.filter((form) => form.ira);
  const pensions = retirement.filter((form) => !form.ira);
  return {
    line1e: taxableCareBenefits,
    line1z: total(w2s, (w2) => w2.wages).plus(taxableCareBenefits),
    line2a: total(interest, (form) => form.taxExemptInterest).plus(
      total(dividends, (form) => form.exemptInterestDividends),
    ),
    line2b: total(interest, (form) => form.interest + form.treasuryInterest),
    line3a: total(dividends, (form) => form.qualifiedDividends),
    line3b: total(dividends, (form) => form.ordinaryDividends),
    line4a: total(iras, (form) => form.grossDistribution),
    line4b: total(iras, (form) => form.taxableAmount),
    line5a: total(pensions, (form) => form.grossDistribution),
    line5b: total(pensions, (form) => form.taxableAmount),
    line6a: total(socialSecurity, (form) => form.netBenefits),
  };
}

/** Schedule 1: the adjustments that do not depend on income. */
function fixedAdjustments(filing: Filing) {
  const { household, law, filers } = filing;
  const line11 = total(filers, ({ owner }) => {
    const paid = total(ownedBy(owner, household.educatorExpenses), (expense) => expense.amount);
    return capped(filing, "educator_limit", paid, law.educatorLimit);
  });
  const line13 = hsaDeduction(filing);
  const line18 = total(household.interest, (form) => form.earlyWithdrawalPenalty);
  return { line11, line13, line18, sum: add(line11, line13, line18) };
}

/**
 * Schedule 1, line 20, and Form 1040, line 6b, each depend on the other. Publication 590-A, Appendix B, breaks the
 * circle: the IRA phase-out counts the benefits that would be taxable with no IRA deduction.
 */
function iraAndBenefits(filing: Filing, people: readonly Earner[], income: Amount, benefits: Amount, exempt: Amount) {
  const benefitsAfter = (deduction: Amount) =>
    taxableBenefits(filing, benefits, income.plus(under(filing, "benefits_exempt_interest", exempt)).minus(deduction));
  const withoutDeduction = benefitsAfter(ZERO);
  const ira = iraDeduction(filing, people, income.plus(withoutDeduction));
  const isRefigured = filing.applies("ira_with_benefits", ira.isPositive && benefits.isPositive);
  return { ira, taxable: isRefigured ? benefitsAfter(ira) : withoutDeduction };
}

/** Form 1040, lines 1 to 11, with Schedule 1. Lines are figured in the order in which they depend on each other. */
export function income(filing: Filing, dependents: Dependents) {
  const { household, law, filers } = filing;
  const schedulesC = household.businesses.map((business) => scheduleC(filing, business));
  const schedulesSE = filers.map(({ owner }) => scheduleSE(filing, owner, schedulesC));
  const care = careBenefits(filing, dependents, earners(filing, schedulesSE));
  const reported = reportedIncome(filing, care.line26);
  const schD = scheduleD(filing);
  const fixed = fixedAdjustments(filing);

  const refunds = total(household.governmentPayments, (form) => form.stateRefund);
  const isRefundExempt = filing.applies("state_refund", refunds.isPositive && !household.itemizedLastYear);
  const line1 = isRefundExempt ? ZERO : refunds;
  const line3 = total(schedulesC, (form) => form.line31);
  const line7 = total(household.governmentPayments, (form) => form.unemployment);
  const { line1z, line2a, line2b, line3b, line4b, line5b, line6a } = reported;
  const beforeSchedule1 = add(line1z, line2b, line3b, line4b, line5b, schD.gainOrAllowedLoss);
  const schE = scheduleE(filing, add(beforeSchedule1, line1, line3, line7).minus(fixed.sum));
  if (lossIn(line3.plus(schE.line41)).exceeds(law.businessLossLimit)) {
    throw new InputError("businesses, k1s: an excess business loss (Form 461) is not supported");
  }
  const line10 = add(line1, line3, schE.line41, line7);

  const line15 = total(schedulesSE, (form) => form.line13);
  const beforeIra = beforeSchedule1.plus(line10).minus(fixed.sum).minus(line15);
  const { ira: line20, taxable: line6b } = iraAndBenefits(filing, care.earners, beforeIra, line6a, line2a);
  const line21 = studentLoanDeduction(filing, beforeIra.plus(line6b).minus(line20));
  const line26 = add(fixed.sum, line15, line20, line21);

  const totalIncome = add(beforeSchedule1, line6b, line10);
  const { line11, line13, line18 } = fixed;
  return {
    reported,
    taxableBenefits: line6b,
    totalIncome,
    agi: totalIncome.minus(line26),
    earnedIncome: total(care.earners, (earner) => earner.earnedIncome),
    sch1: { line1, line3, line7, line10, line11, line13, line15, line18, line20, line21, line26 },
    schedulesC,
    schedulesSE,
    schD,
    schE,
    care,
  };
}

export type Income = ReturnType<typeof income>;
