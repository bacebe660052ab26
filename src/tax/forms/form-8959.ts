import { cents, excess, total, ZERO } from "../amount.js";
import { inBox12 } from "../household/index.js";
import { entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Form 8959: Additional Medicare Tax, and what employers withheld for it. */
export function form8959(filing: Filing, { schedulesSE }: Income) {
  const { household, law } = filing;
  const line4 = total(household.w2s, (w2) => w2.medicareWages);
  const line6 = excess(line4, law.additionalMedicareThreshold);
  const line7 = under(filing, "additional_medicare_wages", entered(filing, line6.times(law.additionalMedicareRate)));
  const line8 = total(schedulesSE, (form) => form.line6);
  const line11 = excess(law.additionalMedicareThreshold, line4);
  const line12 = excess(line8, line11);
  const line13 = under(
    filing,
    "additional_medicare_self_employment",
    entered(filing, line12.times(law.additionalMedicareRate)),
  );
  const line18 = line7.plus(line13);

  const isFiled =
    line18.isPositive ||
    household.w2s.some((w2) => cents(w2.medicareWages).exceeds(law.additionalMedicareWithholdingStart));
  const line19 = total(household.w2s, (w2) => w2.medicareTax + inBox12(w2, "uncollectedMedicareTax"));
  const line21 = entered(filing, line4.times(law.employeeMedicareRate));
  const line24 = isFiled ? under(filing, "additional_medicare_withholding", excess(line19, line21)) : ZERO;
  return { line7, line13, line18, line24 };
}

export type Form8959 = ReturnType<typeof form8959>;
