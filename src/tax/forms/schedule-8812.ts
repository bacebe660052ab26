import { type Amount, add, excess, greater, HALF, lesser, stepsIn, total, whole, ZERO } from "../amount.js";
import type { Dependents } from "./dependents.js";
import { capped, type Filing, under } from "./filing.js";
import type { Form8959 } from "./form-8959.js";
import type { Income } from "./income.js";

/** Schedule 8812, Part I: the child tax credit and the credit for other dependents. */
export function childTaxCredit(filing: Filing, dependents: Dependents, agi: Amount, taxLeft: Amount) {
  const { law } = filing;
  const line5 = law.childCredit.times(whole(dependents.childCreditChildren));
  const line7 = under(
    filing,
    "other_dependent_credit",
    law.otherDependentCredit.times(whole(dependents.otherDependents)),
  );
  const line8 = line5.plus(line7);
  const steps = stepsIn(excess(agi, law.childCreditStart), law.childCreditStep);
  const line11 = under(filing, "child_credit_phase_out", lesser(line8, steps.times(law.childCreditStepReduction)));
  const line12 = line8.minus(line11);
  const line14 = capped(filing, "child_credit_limited_by_tax", line12, taxLeft);
  return { line12, line14 };
}

/** Part II-B: payroll taxes, less the other credits that refund them. */
export function unrefundedPayrollTax({ household }: Filing, income: Income, f8959: Form8959, refunded: Amount): Amount {
  const withheld = total(household.w2s, (w2) => w2.socialSecurityTax).plus(f8959.line19);
  const line21 = add(withheld, f8959.line7, f8959.line13.times(HALF)).minus(f8959.line24);
  const line23 = line21.plus(income.sch1.line15);
  return excess(line23, refunded);
}

/** Part II-A: the additional child tax credit. */
export function additionalChildTaxCredit(
  filing: Filing,
  { childCreditChildren: children }: Dependents,
  partOne: ReturnType<typeof childTaxCredit>,
  earnedIncome: Amount,
  line25: Amount,
): Amount {
  const { law } = filing;
  const line16a = partOne.line12.minus(partOne.line14);
  if (line16a.isZero || children === 0) return ZERO;
  const line16b = law.refundableChildCredit.times(whole(children));
  const line17 = capped(filing, "refundable_child_credit_limit", line16a, line16b);
  const line20 = excess(earnedIncome, law.refundableChildCreditFloor).times(law.refundableChildCreditRate);
  const isLargeFamily = filing.applies("refundable_child_credit_payroll", children >= law.largeFamilyChildren);
  const line26 = isLargeFamily ? greater(line20, line25) : line20;
  return capped(filing, "refundable_child_credit_earnings", line17, line26);
}
