import type { Amount } from "./amount.js";
import { type Arithmetic, FORMULA } from "./arithmetic.js";
import { LINES, type LineId } from "./catalogue/index.js";
import type { Filing } from "./forms/filing.js";
import { type Forms, form1040 } from "./forms/form-1040.js";
import { checkHousehold } from "./household/check.js";
import { type Household, OWNERS } from "./household/index.js";
import { figuresFor } from "./law/figures.js";
import type { Law } from "./law/y2024.js";

export interface TaxReturn {
  readonly household: Household;
  readonly forms: Forms;
  /** Every line of the catalogue, unrounded. Schedule A's are zero unless the household itemizes. */
  readonly lines: Readonly<Record<LineId, Amount>>;
}

/** The forms of a household that has been checked, with `applies` deciding each special case. */
export function fillForms(household: Household, law: Law, arithmetic: Arithmetic, applies: Filing["applies"]): Forms {
  const filers = OWNERS.flatMap((owner) => {
    const filer = household[owner];
    return filer ? [{ ...filer, owner }] : [];
  });
  return form1040({ household, law: figuresFor(law, household.status), arithmetic, filers, applies });
}

/** Throws `InputError` for a household that is inconsistent, or needs a form which is not supported. */
export function computeReturn(household: Household, law: Law, arithmetic: Arithmetic = FORMULA): TaxReturn {
  checkHousehold(household);
  const forms = fillForms(household, law, arithmetic, (_rule, condition) => condition);
  const lines = {} as Record<LineId, Amount>;
  for (const { id, value } of LINES) lines[id] = value(forms);
  return { household, forms, lines };
}
