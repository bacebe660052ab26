import { type Amount, cents, excess, total, ZERO } from "../amount.js";
import { capped, cohabitsSeparately, entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Schedule R: the credit for the elderly or the disabled, before the limit by tax. */
export function elderlyCredit(filing: Filing, { reported, taxableBenefits, agi }: Income): Amount {
  const { household, law, filers } = filing;
  const isSenior = ({ age }: { age: number }) => age >= law.seniorAge;
  const qualified = filers.filter(
    (filer) => isSenior(filer) || filing.applies("disabled_credit", Boolean(filer.disabilityIncome)),
  );
  if (qualified.length === 0 || cohabitsSeparately(filing)) return ZERO;
  const line10 = qualified.length > 1 ? law.elderlyCoupleAmount : law.elderlyAmount;
  const line11 = total(qualified, (filer) => (isSenior(filer) ? law.elderlyAmount : filer.disabilityIncome));
  const line12 = capped(filing, "disabled_credit_income", line10, line11);
  const line13c = excess(reported.line6a, taxableBenefits).plus(cents(household.nontaxablePensions));
  const line17 = entered(filing, excess(agi, law.elderlyStart).times(law.elderlyPhaseOutRate));
  const line19 = excess(line12, line13c.plus(line17));
  return under(filing, "elderly_credit", entered(filing, line19.times(law.elderlyRate)));
}
