import { add, total } from "../amount.js";
import { type Filing, under } from "./filing.js";
import { form8959 } from "./form-8959.js";
import { form8960 } from "./form-8960.js";
import type { Income } from "./income.js";

/** Schedule 2, Part II: other taxes. */
export function schedule2(filing: Filing, income: Income) {
  const { household, law } = filing;
  const f8959 = form8959(filing, income);
  const f8960 = form8960(filing, income);
  const line4 = total(income.schedulesSE, (form) => form.line12);
  const takenEarly = total(household.retirement, (form) => (form.code === "1" ? form.taxableAmount : 0n));
  const line8 = under(filing, "early_distribution", takenEarly.times(law.earlyDistributionRate));
  const line21 = add(line4, line8, f8959.line18, f8960.line17);
  return { line4, line8, line21, f8959, f8960 };
}
