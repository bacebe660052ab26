import { add, total } from "../amount.js";
import { inBox12 } from "../household/index.js";
import type { Filing } from "./filing.js";
import { form8959 } from "./form-8959.js";
import { form8960 } from "./form-8960.js";
import type { Income } from "./income.js";

/** Schedule 2, Part II: other taxes. */
export function schedule2(filing: Filing, income: Income) {
  const f8959 = form8959(filing, income);
  const f8960 = form8960(filing, income);
  const line4 = total(income.schedulesSE, (form) => form.line12);
  const line8 = total(income.retirement, (each) => each.earlyTax);
  const line13 = total(
    filing.household.w2s,
    (w2) => inBox12(w2, "uncollectedSocialSecurityTax") + inBox12(w2, "uncollectedMedicareTax"),
  );
  const line21 = add(line4, line8, f8959.line18, f8960.line17, line13, income.hsa.line17b);
  return { line4, line8, line13, line21, f8959, f8960 };
}

export type Schedule2 = ReturnType<typeof schedule2>;
