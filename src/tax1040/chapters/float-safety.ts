/** Keeps every key out of reach of floating-point error. PolicyEngine, in float32, sets the size of that error. */
import { type Amount, centsFromHalfDollar, toDollars } from "../amount.js";
import { LINES } from "../catalogue/index.js";
import type { Figures } from "../law/figures.js";
import type { TaxReturn } from "../return.js";

/** Enough for an engine that rounds to the cent along the way. */
const LEAST_MARGIN_CENTS = 1.5;
/** The spacing of float32 values near x is at most x / 2^23. */
const MARGIN_CENTS_PER_DOLLAR = (100 * 1.5) / 2 ** 23;
/** About how much of an error in income reaches a tax or a credit. */
const SHARE_OF_INCOME_ERROR = 1 / 3;

/** How far a float engine may stray on a line of this size, on a return with this income. */
export function marginInCents(value: number, totalIncome: number): number {
  const scale = Math.max(Math.abs(value), Math.abs(totalIncome) * SHARE_OF_INCOME_ERROR);
  return LEAST_MARGIN_CENTS + scale * MARGIN_CENTS_PER_DOLLAR;
}

/** Ungraded lines count too: whether a line is graded can turn on whether it, or another, rounds to zero. */
export function isNearHalfDollar({ lines }: Pick<TaxReturn, "lines">): boolean {
  const totalIncome = toDollars(lines["1040.9"]);
  const isNear = (line: Amount) =>
    !line.isZero && centsFromHalfDollar(line) < marginInCents(toDollars(line), totalIncome);
  return LINES.some(({ id }) => isNear(lines[id]));
}

/** Whether a few cents of income would move the return onto another step of a stepped credit. */
export function isNearStep({ household, lines }: TaxReturn, law: Figures): boolean {
  const agi = toDollars(lines["1040.11"]);
  const margin = marginInCents(agi, agi) / 100;
  const isNearMultiple = (start: Amount, step: Amount) => {
    const past = agi - toDollars(start) + margin;
    return past > 0 && past % toDollars(step) < 2 * margin;
  };
  return (
    (household.dependents.length > 0 && isNearMultiple(law.childCreditStart, law.childCreditStep)) ||
    (household.care.length > 0 && isNearMultiple(law.careStart, law.careStep)) ||
    law.saverTierTops.some((top) => Math.abs(agi - toDollars(top)) < margin)
  );
}
