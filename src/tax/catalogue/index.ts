import { type Amount, wholeDollars } from "../amount.js";
import type { Forms } from "../forms/form-1040.js";
import { FORM_1040_LINES } from "./form-1040.js";
import { type FilledReturn, isReported, type LineDefinition } from "./line.js";
import { NUMBERED_SCHEDULE_LINES } from "./numbered-schedules.js";
import { OTHER_FORM_LINES } from "./other-forms.js";

const ALL = { ...FORM_1040_LINES, ...NUMBERED_SCHEDULE_LINES, ...OTHER_FORM_LINES };

export type LineId = keyof typeof ALL;

// This type also proves that every line depends only on lines that exist.
const DEFINITIONS: Readonly<Record<LineId, LineDefinition<LineId>>> = ALL;

export interface Line {
  readonly id: LineId;
  readonly label: string;
  /** The nearest lines that it is figured from, graded on a given return or not. */
  readonly dependsOn: readonly LineId[];
  /** One sentence that says exactly what `isGraded` tests. "Zero" means zero in whole dollars. */
  readonly gradedWhen: string;
  isGraded(taxReturn: FilledReturn): boolean;
  value(forms: Forms): Amount;
}

function describe({ onlyIf, zeroIf }: LineDefinition): string {
  const main = onlyIf ? `When it is not zero and ${onlyIf.clause}` : "When it is not zero";
  return zeroIf ? `${main}; a zero too, when ${zeroIf.clause}.` : `${main}.`;
}

function toLine(id: LineId): Line {
  const definition = DEFINITIONS[id];
  const { label, value, from = [], onlyIf, zeroIf } = definition;
  const isGraded = (taxReturn: FilledReturn) =>
    isReported(value(taxReturn.forms)) ? (onlyIf?.holds(taxReturn) ?? true) : (zeroIf?.holds(taxReturn) ?? false);
  return { id, label, dependsOn: from, gradedWhen: describe(definition), isGraded, value };
}

/** Every line that the calculator reports, in the order of the forms. */
export const LINES: readonly Line[] = (Object.keys(DEFINITIONS) as LineId[]).map(toLine);

/** The graded lines of a return, in whole dollars. */
export function answerKey(taxReturn: FilledReturn): Partial<Record<LineId, number>> {
  const graded = LINES.filter((line) => line.isGraded(taxReturn));
  return Object.fromEntries(graded.map(({ id, value }) => [id, wholeDollars(value(taxReturn.forms))]));
}
