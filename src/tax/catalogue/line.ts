import { type Amount, wholeDollars } from "../amount.js";
import type { Forms } from "../forms/form-1040.js";
import type { Household } from "../household/index.js";

export interface FilledReturn {
  readonly household: Household;
  readonly forms: Forms;
}

/** Something about a return, as a clause for SPEC.md and as a test. */
export interface Condition {
  readonly clause: string;
  holds(taxReturn: FilledReturn): boolean;
}

export interface LineDefinition<Id extends string = string> {
  readonly label: string;
  value(forms: Forms): Amount;
  /** The nearest lines of the catalogue that it is figured from. */
  readonly from?: readonly Id[];
  /** Without this the line would only repeat another, or its form would not be filed. */
  readonly onlyIf?: Condition;
  /** What makes a zero a real question. Otherwise a zero is not graded. */
  readonly zeroIf?: Condition;
}

export const when = (clause: string, holds: Condition["holds"]): Condition => ({ clause, holds });

export const isReported = (amount: Amount): boolean => wholeDollars(amount) !== 0;

/** Holds when any of the named lines is not zero in whole dollars. */
export const nonZero = (lines: string, amounts: (forms: Forms) => readonly Amount[]): Condition =>
  when(`${lines} is not zero`, ({ forms }) => amounts(forms).some(isReported));

export const has = (what: string, records: (household: Household) => readonly unknown[]): Condition =>
  when(`the household has ${what}`, ({ household }) => records(household).length > 0);

/** With no tax to offset, a nonrefundable credit of zero is no question. */
export const hasTaxAnd = (what: string, records: (household: Household) => readonly unknown[]): Condition =>
  when(
    `the household has ${what} and 1040.16 is not zero`,
    ({ household, forms }) => records(household).length > 0 && isReported(forms.tax.line16),
  );

/** How a scope changes a line that others have too. */
export interface Revision<Id extends string = string> extends Partial<Omit<LineDefinition<Id>, "value" | "from">> {
  /** Its number, where the year's forms give it another. */
  readonly printedAs?: string;
  readonly alsoFrom?: readonly Id[];
}
