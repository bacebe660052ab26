import { wholeDollars } from "./amount.js";
import { type CommonLineId, type Line, linesOf } from "./catalogue/index.js";
import { readHousehold } from "./household/schema.js";
import { computeForms } from "./return.js";
import type { Scope } from "./scope.js";

export interface CalculatedReturn {
  /** Every line of the scope, in whole dollars. The ids that the type names are those of 2024 without `wide`. */
  readonly lines: Readonly<Record<CommonLineId, number>> & Readonly<Partial<Record<`${string}.${string}`, number>>>;
}

/** Copying one of these is far quicker than growing an object by as many keys. */
const blanks = new Map<readonly Line[], Record<string, number>>();

function blankReturn(lines: readonly Line[]): Record<string, number> {
  const blank = blanks.get(lines) ?? Object.fromEntries(lines.map(({ id }) => [id, 0]));
  blanks.set(lines, blank);
  return { ...blank };
}

/** Computes the return of a household in a user's JSON. Its `InputError` names the field at fault. */
export function calcTax1040(input: unknown, scope: Scope): CalculatedReturn {
  const { law, arithmetic } = scope;
  const forms = computeForms(readHousehold(input, law), law, arithmetic);
  const catalogue = linesOf(scope);
  const lines = blankReturn(catalogue);
  for (const { id, value } of catalogue) {
    const amount = value(forms);
    if (!amount.isZero) lines[id] = wholeDollars(amount);
  }
  return { lines } as CalculatedReturn;
}
