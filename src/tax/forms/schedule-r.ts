import { type Amount, excess, ZERO } from "../amount.js";
import { cohabitsSeparately, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Schedule R: the credit for the elderly, before the limit by tax. */
export function elderlyCredit(filing: Filing, { reported, taxableBenefits, agi }: Income): Amount {
  const { law, filers } = filing;
  const seniors = filers.filter(({ age }) => age >= law.seniorAge).length;
  if (seniors === 0 || cohabitsSeparately(filing)) return ZERO;
  const line12 = seniors > 1 ? law.elderlyCoupleAmount : law.elderlyAmount;
  const line13c = reported.line6a.minus(taxableBenefits);
  const line17 = excess(agi, law.elderlyStart).times(law.elderlyPhaseOutRate);
  const line19 = excess(line12, line13c.plus(line17));
  return under(filing, "elderly_credit", line19.times(law.elderlyRate));
}
