import type { Mistake } from "../core/explanation.js";
import { type Scores, Tally } from "../runs/summary.js";
import { groupBy, naturalOrder, sumOf } from "./collections.js";
import { type Diagnosis, type Digest, verdictOf } from "./digest.js";

export interface Blame {
  /** Times it was the cause in every account that fits. */
  readonly count: number;
  /** Rollouts where it is one of several accounts that fit equally well. */
  readonly possible: number;
}

export interface MistakeCount extends Blame, Pick<Mistake, "name" | "description" | "rule"> {
  /** `count`, by where it happened. */
  readonly groups: Readonly<Record<string, number>>;
}

/** The scores are those of the rollouts whose task puts the rule to the test. */
export interface RuleResult extends Blame, Scores {
  readonly rule: string;
}

export interface Mistakes {
  /** Most often broken first, here and below. */
  readonly rules: readonly RuleResult[];
  readonly mistakes: readonly MistakeCount[];
  readonly first_wrong_fields: readonly { readonly field: string; readonly count: number }[];
  /** Wrong, readable answers that a known mistake does and does not reproduce. */
  readonly explained: number;
  readonly unexplained: number;
  /** Scored rollouts that the environment has not explained, or could not. */
  readonly undiagnosed?: number;
}

const byBlame = (a: Blame, b: Blame): number => b.count - a.count || b.possible - a.possible;

/** `lines[2].tax` and `lines[0].tax` are one field. */
export const firstWrongField = (diagnosis?: Diagnosis): string | undefined =>
  diagnosis?.first_wrong_field?.replace(/\[\d+\]/g, "[]");

/** Neither an episode in which nothing was graded nor a cheap trick has an answer to explain. */
export function isUnexplained(digest: Digest): boolean {
  const { steps, lookalike, mistakes } = digest.diagnosis ?? {};
  return verdictOf(digest) === "wrong" && steps?.length !== 0 && !lookalike && mistakes?.length === 0;
}

interface Suspect {
  readonly example: Mistake;
  readonly certain: Mistake[];
  possible: number;
}

/** Sorts the mistakes of many rollouts under a key, keeping what is certain apart from what merely fits. */
function suspectsBy(diagnoses: readonly Diagnosis[], keyOf: (mistake: Mistake) => string): Map<string, Suspect> {
  const suspects = new Map<string, Suspect>();
  for (const { mistakes } of diagnoses) {
    const accounts = Array.from(groupBy(mistakes, ({ alternative }) => String(alternative)).values(), (account) =>
      groupBy(account, keyOf),
    );
    for (const [key, example] of new Map(mistakes.map((mistake) => [keyOf(mistake), mistake]))) {
      const suspect = suspects.get(key) ?? { example, certain: [], possible: 0 };
      suspects.set(key, suspect);
      if (accounts.every((account) => account.has(key))) suspect.certain.push(...(accounts[0]?.get(key) ?? []));
      else suspect.possible += 1;
    }
  }
  return suspects;
}

const timesMade = (mistakes: readonly Mistake[] = []): number => sumOf(mistakes, ({ count }) => count);

function mistakeCounts(diagnoses: readonly Diagnosis[]): MistakeCount[] {
  const suspects = suspectsBy(diagnoses, ({ name, rule }) => `${name} ${rule}`);
  const counts = Array.from(suspects.values(), ({ example: { name, description, rule }, certain, possible }) => {
    const placed = groupBy(
      certain.filter(({ group }) => group !== undefined),
      ({ group }) => String(group),
    );
    const groups = Object.fromEntries(Array.from(placed, ([group, mistakes]) => [group, timesMade(mistakes)]));
    return { name, description, rule, count: timesMade(certain), possible, groups };
  });
  return counts.sort((a, b) => byBlame(a, b) || naturalOrder(a.name, b.name));
}

function ruleResults(digests: readonly Digest[], diagnoses: readonly Diagnosis[]): RuleResult[] {
  const suspects = suspectsBy(diagnoses, ({ rule }) => rule);
  const tallies = new Map(Array.from(suspects.keys(), (rule) => [rule, new Tally()]));
  for (const digest of digests) {
    for (const rule of digest.diagnosis?.rules ?? []) {
      const tally = tallies.get(rule) ?? new Tally();
      tallies.set(rule, tally);
      tally.add(digest);
    }
  }
  const results = Array.from(tallies, ([rule, tally]) => {
    const suspect = suspects.get(rule);
    return { rule, count: timesMade(suspect?.certain), possible: suspect?.possible ?? 0, ...tally.scores() };
  });
  return results.sort((a, b) => byBlame(a, b) || naturalOrder(a.rule, b.rule));
}

export function countMistakes(digests: readonly Digest[]): Mistakes {
  const diagnoses = digests.flatMap(({ diagnosis }) => diagnosis ?? []);
  const fields = diagnoses.flatMap((diagnosis) => firstWrongField(diagnosis) ?? []);
  return {
    rules: ruleResults(digests, diagnoses),
    mistakes: mistakeCounts(diagnoses),
    first_wrong_fields: Array.from(groupBy(fields, String), ([field, { length }]) => ({ field, count: length })).sort(
      (a, b) => b.count - a.count || naturalOrder(a.field, b.field),
    ),
    explained: diagnoses.filter(({ mistakes }) => mistakes.length > 0).length,
    unexplained: digests.filter(isUnexplained).length,
    undiagnosed: digests.filter(({ grade, diagnosis }) => grade && !diagnosis).length,
  };
}

/** The rule that is broken most, with its commonest mistake. Null unless some rollout certainly broke it. */
export function worstRule({ rules, mistakes }: Mistakes): { rule: string; example: MistakeCount } | null {
  const [worst] = rules;
  const example = mistakes.find(({ rule }) => rule === worst?.rule);
  return worst?.count && example ? { rule: worst.rule, example } : null;
}
