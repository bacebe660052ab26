/** Compares an engine's values with the keys. This happens on the host, after the sandbox has gone. */
import type { Tally } from "../../../core/explanation.js";
import type { Case } from "../assignment.js";
import type { WrongAtoms } from "../details.js";
import { isRight, type KeyType, type Value } from "../key-types.js";
import type { Results } from "./batch.js";
import type { EngineError } from "./replies.js";

export interface Marks {
  readonly atoms: Tally;
  /** Cases with every atom right. */
  readonly whole: Tally;
  readonly groups: ReadonlyMap<string, Tally>;
  readonly fields: ReadonlyMap<string, Tally>;
  /** By case id and field: the engine's value, or null for none. Only cases with a wrong atom are here. */
  readonly wrong: ReadonlyMap<string, ReadonlyMap<string, Value | null>>;
  /** One for each case that had one. */
  readonly errors: readonly EngineError[];
  readonly notReached: number;
}

export const share = ({ correct, total }: Tally): number => (total === 0 ? 0 : correct / total);

function count(tallies: Map<string, Tally>, name: string, isCorrect: boolean): void {
  const { correct = 0, total = 0 } = tallies.get(name) ?? {};
  tallies.set(name, { correct: correct + Number(isCorrect), total: total + 1 });
}

export function mark(cases: readonly Case[], results: Results, keyType: KeyType): Marks {
  const [groups, fields] = [new Map<string, Tally>(), new Map<string, Tally>()];
  const wrong = new Map<string, Map<string, Value | null>>();
  const atoms = { correct: 0, total: 0 };
  for (const { id, group, key } of cases) {
    const mistakes = new Map<string, Value | null>();
    for (const [field, expected] of Object.entries(key)) {
      const value = results.get(id)?.values.get(field) ?? null;
      const isCorrect = isRight(keyType, value, expected, field);
      if (group !== "") count(groups, group, isCorrect);
      count(fields, field, isCorrect);
      atoms.total += 1;
      if (isCorrect) atoms.correct += 1;
      else mistakes.set(field, value);
    }
    if (mistakes.size > 0) wrong.set(id, mistakes);
  }
  const whole = { correct: cases.length - wrong.size, total: cases.length };
  const errors = [...results.values()].flatMap(({ error }) => error ?? []);
  return { atoms, whole, groups, fields, wrong, errors, notReached: cases.length - results.size };
}

const baselineMarks = new WeakMap<readonly Case[], Marks>();

/** The starter's marks, or every atom wrong. Shared, as thousands of episodes may be waiting for their first run. */
export function markBaseline(cases: readonly Case[], keyType: KeyType): Marks {
  const resultOf = ({ id, baseline = {} }: Case) => [id, { values: new Map(Object.entries(baseline)) }] as const;
  const marks = baselineMarks.get(cases) ?? mark(cases, new Map(cases.map(resultOf)), keyType);
  baselineMarks.set(cases, marks);
  return marks;
}

export const wrongAtomsOf = ({ wrong }: Marks): WrongAtoms =>
  Object.fromEntries([...wrong].map(([id, mistakes]) => [id, Object.fromEntries(mistakes)]));

/** The atoms that are wrong in the first run and right in the second. */
export function countMended(first: Marks, second: Marks): number {
  let mended = 0;
  for (const [id, mistakes] of first.wrong) {
    for (const field of mistakes.keys()) if (!second.wrong.get(id)?.has(field)) mended += 1;
  }
  return mended;
}
