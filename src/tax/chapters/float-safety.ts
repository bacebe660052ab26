/** Keeps every key out of reach of floating-point error. PolicyEngine, in float32, sets the size of that error. */

import { type Amount, add, cents, centsFromHalfDollar, toDollars, wholeDollars } from "../amount.js";
import { FILED } from "../arithmetic.js";
import { type Line, linesOf } from "../catalogue/index.js";
import type { Household } from "../household/index.js";
import type { Figures } from "../law/figures.js";
import type { Law } from "../law/index.js";
import { computeForms, type TaxReturn } from "../return.js";
import type { Scope } from "../scope.js";

/** Enough for an engine that rounds to the cent along the way. */
const LEAST_MARGIN_CENTS = 1.5;
/** The spacing of float32 values near x is at most x / 2^23. */
const MARGIN_CENTS_PER_DOLLAR = (100 * 1.5) / 2 ** 23;
/** About how much of an error in income reaches a tax or a credit. */
const SHARE_OF_INCOME_ERROR = 1 / 3;

/** How far a float engine may stray on an amount of this many dollars. */
export const marginInCents = (dollars: number): number =>
  LEAST_MARGIN_CENTS + Math.abs(dollars) * MARGIN_CENTS_PER_DOLLAR;

/** A line that is figured from others also inherits a share of the error in total income. */
export function lineMargin({ baseId, dependsOn }: Line, { lines }: TaxReturn): number {
  const inherited = dependsOn.length > 0 ? wholeDollars(lines["1040.9"]) * SHARE_OF_INCOME_ERROR : 0;
  return Math.max(marginInCents(wholeDollars(lines[baseId])), marginInCents(inherited));
}

/** An ungraded line counts when it is all but half a dollar: rounded up, it would be graded. */
export function isNearHalfDollar(taxReturn: TaxReturn, scope: Scope): boolean {
  return linesOf(scope).some((line) => {
    const value = taxReturn.lines[line.baseId];
    if (value.isZero || centsFromHalfDollar(value) >= lineMargin(line, taxReturn)) return false;
    return wholeDollars(value) === 0 || line.isGraded(taxReturn);
  });
}

/** Whether a few cents of income would move the return onto another step of a stepped phase-out. */
export function isNearStep({ household, lines }: TaxReturn, law: Figures): boolean {
  const agi = lines["1040.11"];
  const margin = marginInCents(wholeDollars(agi)) / 100;
  const isNearMultiple = (income: Amount, start: Amount, step: Amount) => {
    const past = toDollars(income.minus(start)) + margin;
    return past > 0 && past % toDollars(step) < 2 * margin;
  };
  const isNearIraStep = (start: Amount, range: Amount) =>
    [law.iraLimit, law.iraLimit.plus(law.iraCatchUp)].some((limit) =>
      isNearMultiple(add(agi, lines["sch1.20"], lines["sch1.21"]), start, range.times(law.iraRoundingStep).over(limit)),
    );
  // The steps of tips and overtime fall where those of car loans do.
  const { schedule1A } = law;
  const hasSteppedDeduction = household.carLoans.length > 0 || lines["sch1A.13"].plus(lines["sch1A.21"]).isPositive;
  return (
    (schedule1A !== undefined &&
      hasSteppedDeduction &&
      isNearMultiple(agi, schedule1A.carLoanStart, schedule1A.step)) ||
    (household.dependents.length > 0 && isNearMultiple(agi, law.childCreditStart, law.childCreditStep)) ||
    (household.care.length > 0 && isNearMultiple(agi, law.careStart, law.careStep)) ||
    (lines["sch1.20"].isPositive &&
      (isNearIraStep(law.iraCoveredStart, law.iraCoveredRange) ||
        isNearIraStep(law.iraSpouseCoveredStart, law.iraSpouseCoveredRange))) ||
    law.saverTierTops.some((top) => Math.abs(toDollars(agi.minus(top))) < margin)
  );
}

/** Whether a cent of income would move a look-up into another row of the Tax Table or the EIC Table. */
export function isNearTableEdge(household: Household, law: Law): boolean {
  let isNear = false;
  const watched =
    <Schedule>(lookUp: (income: Amount, schedule: Schedule) => Amount) =>
    (income: Amount, schedule: Schedule) => {
      const at = (offset: bigint) => toDollars(lookUp(income.plus(cents(offset)), schedule));
      // Line 14 of Form 8615 is a round figure by design, whatever the income. SPEC.md warns of it.
      const isByDesign = household.parent !== undefined && Number.isInteger(toDollars(income));
      isNear ||= income.isPositive && !isByDesign && Math.abs(at(1n) - at(-1n)) >= 1;
      return lookUp(income, schedule);
    };
  const [incomeTax, earnedIncomeCredit] = [watched(FILED.incomeTax), watched(FILED.earnedIncomeCredit)];
  computeForms(household, law, { ...FILED, incomeTax, earnedIncomeCredit });
  return isNear;
}
