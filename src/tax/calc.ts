import { wholeDollars } from "./amount.js";
import { type Arithmetic, FORMULA } from "./arithmetic.js";
import { LINES, type LineId } from "./catalogue/index.js";
import { readHousehold } from "./household/schema.js";
import type { Law } from "./law/index.js";
import { computeForms } from "./return.js";

export interface CalculatedReturn {
  /** Every line of the catalogue, in whole dollars. */
  readonly lines: Readonly<Record<LineId, number>>;
}

/** Copying this is far quicker than growing an object by as many keys. */
const BLANK_LINES = Object.fromEntries(LINES.map(({ id }) => [id, 0])) as Record<LineId, number>;

/** Computes the return of a household in a user's JSON. Its `InputError` names the field at fault. */
export function calcTax1040(input: unknown, law: Law, arithmetic: Arithmetic = FORMULA): CalculatedReturn {
  const forms = computeForms(readHousehold(input, law), law, arithmetic);
  const lines = { ...BLANK_LINES };
  for (const { id, value } of LINES) {
    const amount = value(forms);
    if (!amount.isZero) lines[id] = wholeDollars(amount);
  }
  return { lines };
}
