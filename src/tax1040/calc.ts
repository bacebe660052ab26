import { parseInput } from "../core/input.js";
import { wholeDollars } from "./amount.js";
import { type Arithmetic, FORMULA } from "./arithmetic.js";
import { LINES, type LineId } from "./catalogue/index.js";
import { householdSchema } from "./household/schema.js";
import { LAW_2024 } from "./law/y2024.js";
import { computeReturn } from "./return.js";

export interface CalculatedReturn {
  /** Every line of the catalogue, in whole dollars. */
  readonly lines: Readonly<Record<LineId, number>>;
}

/** Computes the 2024 return of a household in a user's JSON. Its `InputError` names the field at fault. */
export function calcTax1040(input: unknown, arithmetic: Arithmetic = FORMULA): CalculatedReturn {
  const { lines } = computeReturn(parseInput(householdSchema, input), LAW_2024, arithmetic);
  return { lines: Object.fromEntries(LINES.map(({ id }) => [id, wholeDollars(lines[id])])) as Record<LineId, number> };
}
