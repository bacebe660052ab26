/** The lines that a task asks for, and their right values. */
import { wholeDollars } from "../../tax/amount.js";
import { type Line, linesOf } from "../../tax/catalogue/index.js";
import type { FilledReturn } from "../../tax/catalogue/line.js";
import type { Forms } from "../../tax/forms/form-1040.js";
import type { Scope } from "../../tax/scope.js";

/** Whole dollars, by line id. A line that is absent is zero. */
export type Lines = Readonly<Record<string, number>>;

export const formOf = (id: string): string => id.slice(0, id.indexOf("."));

export const askedLines = (scope: Scope): Line[] => linesOf(scope).filter(({ id }) => /^(1040|sch)/.test(id));

/** An amount on one of these is always a claim. On other schedules it may be working, for a form that is not filed. */
const ALWAYS_FILED = ["sch1", "sch1A", "sch2", "sch3"];

export function valuesOf(lines: readonly Line[], forms: Forms): Lines {
  const values = lines.map(({ id, value }) => [id, wholeDollars(value(forms))] as const);
  return Object.fromEntries(values.filter(([, amount]) => amount !== 0));
}

/** Every line that is checked, zeros included: all of Form 1040, and each schedule's lines where they are determined. */
export function keyOf(filled: FilledReturn, scope: Scope): Lines {
  const key: Record<string, number> = {};
  for (const line of askedLines(scope)) {
    const amount = wholeDollars(line.value(filled.forms));
    const form = formOf(line.id);
    if (form === "1040" || line.isGraded(filled) || (amount === 0 && ALWAYS_FILED.includes(form)))
      key[line.id] = amount;
  }
  return key;
}

export const withoutZeros = (lines: Lines): Lines =>
  Object.fromEntries(Object.entries(lines).filter(([, amount]) => amount !== 0));
