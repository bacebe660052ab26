import { required } from "../../core/errors.js";
import { toDollars, wholeDollars } from "../amount.js";
import { type LineId, linesOf } from "../catalogue/index.js";
import { isNearStep, lineMargin } from "../chapters/float-safety.js";
import { OUTSIDE_GAPS } from "../chapters/outside-gaps.js";
import type { Household } from "../household/index.js";
import { figuresFor } from "../law/figures.js";
import type { Law } from "../law/index.js";
import { computeReturn, type TaxReturn } from "../return.js";
import { scopeOf } from "../scope.js";
import { type OutsideCalculator, type Reply, SOURCES, type Source } from "./calculators.js";

export const OWN_CALCULATOR = "ledgergym";
export const UNEXPLAINED = "unexplained";

/** A graded line on which the three calculators do not give the same whole dollars. */
export interface Disagreement {
  readonly line: LineId;
  /** To the cent, by calculator. */
  readonly values: Readonly<Record<string, number>>;
  readonly cause: string;
}

export interface Verdict {
  readonly gradedLines: number;
  readonly disagreements: readonly Disagreement[];
  /** The largest gap between an outside value and ours, as a share of the margin that keys keep from a half dollar. */
  readonly marginUsed: number;
}

export interface Comparison {
  /** One for each household, in order. */
  readonly verdicts: readonly Verdict[];
  /** For each line, how each outside calculator came by it. */
  readonly sources: Readonly<Record<string, Readonly<Record<string, Source>>>>;
}

type Column = { readonly source: Source; readonly values: readonly number[] };
type Answer = { readonly name: string; readonly columns: ReadonlyMap<string, Column> };

const columnsOf = (reply: Reply): Map<string, Column> =>
  new Map(
    SOURCES.flatMap((source) => Object.entries(reply[source]).map(([line, values]) => [line, { source, values }])),
  );

const rounded = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));

function causeOf(taxReturn: TaxReturn, law: Law, marginUsed: number): string {
  const figures = figuresFor(law, taxReturn.household.status);
  if (marginUsed <= 1) return "float_rounding";
  const gap = OUTSIDE_GAPS.find((each) => each.applies(taxReturn, figures));
  return gap?.name ?? (isNearStep(taxReturn, figures) ? "float_step" : UNEXPLAINED);
}

function verdictOn(household: Household, index: number, law: Law, answers: readonly Answer[]): Verdict {
  const taxReturn = computeReturn(household, law);
  const graded = linesOf(scopeOf(law))
    .filter((line) => line.isGraded(taxReturn))
    .map((entry) => {
      const line = entry.baseId;
      const ours = toDollars(taxReturn.lines[line]);
      const theirs = answers.map(({ name, columns }) => {
        return [name, required(columns.get(line)?.values[index], `${line} from ${name}`)] as const;
      });
      const gapInCents = 100 * Math.max(...theirs.map(([, value]) => Math.abs(value - ours)));
      return {
        line,
        values: [[OWN_CALCULATOR, ours] as const, ...theirs],
        agrees: theirs.every(([, value]) => rounded(value) === wholeDollars(taxReturn.lines[line])),
        marginUsed: gapInCents / lineMargin(entry, taxReturn),
      };
    });
  const marginUsed = Math.max(...graded.map((line) => line.marginUsed));
  const disagreements = graded
    .filter(({ agrees }) => !agrees)
    .map(({ line, values }) => ({
      line,
      values: Object.fromEntries(values.map(([name, value]) => [name, Number(value.toFixed(2))])),
      cause: causeOf(taxReturn, law, marginUsed),
    }));
  return { gradedLines: graded.length, disagreements, marginUsed };
}

/** Our calculator's formula arithmetic against the outside calculators, which see only the households and the law. */
export async function compare(
  calculators: readonly OutsideCalculator[],
  households: readonly Household[],
  law: Law,
): Promise<Comparison> {
  const answers = await Promise.all(
    calculators.map(async (calculator) => ({
      name: calculator.name,
      columns: columnsOf(await calculator.calculate(households, law)),
    })),
  );
  const sources: Record<string, Record<string, Source>> = {};
  for (const { baseId: id } of linesOf(scopeOf(law))) {
    for (const { name, columns } of answers) {
      const source = columns.get(id)?.source;
      if (source) sources[id] = { ...sources[id], [name]: source };
    }
  }
  return { verdicts: households.map((household, index) => verdictOn(household, index, law, answers)), sources };
}
