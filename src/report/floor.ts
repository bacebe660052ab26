/** What the cheap policies earn on a run's own tasks, and whether the run is one of them. */
import { denseOf, type Grade } from "../core/environment.js";
import { groupBy, meanOf } from "./collections.js";
import type { CheapResult, Digest } from "./digest.js";

export interface BestCheap {
  readonly policy: string;
  readonly mean: number;
}

/** The best cheap policy by each measure, over `tasks` of the run's tasks. */
export interface Floor {
  readonly tasks: number;
  readonly reward: BestCheap;
  readonly dense: BestCheap;
  readonly exact: BestCheap;
}

export interface Lookalike {
  readonly policy: string;
  /** The part of the run in which it shows, or null for all of it. */
  readonly where: { readonly label: string; readonly value: string } | null;
  /** Of the sampled tasks that the policy gets wrong, the share on which the run fares just as it does. */
  readonly share: number;
}

const SAME_SCORE = 0.02;
const LEAST_SHARE_ALIKE = 0.9;
/** A reply can match by chance. An engine's score sums thousands of atoms, so one is enough. */
const FEWEST_REPLIES = 5;

export function cheapResult(cheap: Grade, own: Grade): CheapResult {
  const isNear = (measure: (grade: Grade) => number) => Math.abs(measure(cheap) - measure(own)) <= SAME_SCORE;
  const sameChecks = Object.entries(cheap.checks).every(([name, passed]) => own.checks[name] === passed);
  const alike =
    cheap.parse_failed === own.parse_failed && sameChecks && isNear(denseOf) && isNear(({ reward }) => reward);
  return { reward: cheap.reward, dense: denseOf(cheap), exact: cheap.exact, alike };
}

function resultsByPolicy(digests: readonly Digest[]): [string, CheapResult[]][] {
  const results = groupBy(
    digests.flatMap(({ cheap }) => Object.entries(cheap ?? {})),
    ([policy]) => policy,
  );
  return Array.from(results, ([policy, entries]) => [policy, entries.map(([, result]) => result)]);
}

export function floorOf(digests: readonly Digest[]): Floor | null {
  const policies = resultsByPolicy(digests);
  if (policies.length === 0) return null;
  const best = (measure: "reward" | "dense" | "exact") =>
    policies
      .map(([policy, results]) => ({ policy, mean: meanOf(results, (result) => Number(result[measure])) }))
      .reduce((leader, other) => (other.mean > leader.mean ? other : leader));
  const tasks = digests.filter(({ cheap }) => cheap).length;
  return { tasks, reward: best("reward"), dense: best("dense"), exact: best("exact") };
}

/** A policy that earns nothing is no trick, and every failure would look like it. */
function lookalikeIn(digests: readonly Digest[]): Omit<Lookalike, "where"> | undefined {
  const fewest = digests.some(({ diagnosis }) => diagnosis?.steps) ? 1 : FEWEST_REPLIES;
  const candidates = resultsByPolicy(digests).flatMap(([policy, results]) => {
    const misses = results.filter(({ exact }) => !exact);
    const earns = meanOf(results, ({ reward }) => reward) > SAME_SCORE;
    const overall = meanOf(results, ({ alike }) => Number(alike));
    if (!earns || misses.length < fewest || overall < LEAST_SHARE_ALIKE) return [];
    return { policy, share: meanOf(misses, ({ alike }) => Number(alike)) };
  });
  return candidates.filter(({ share }) => share >= LEAST_SHARE_ALIKE).sort((a, b) => b.share - a.share)[0];
}

/** In the whole run or, failing that, in each group along `axis`: a model may cheat at one kind of task alone. */
export function lookalikesOf(digests: readonly Digest[], axis: string | undefined): Lookalike[] {
  const sampled = digests.filter(({ cheap }) => cheap);
  const overall = lookalikeIn(sampled);
  if (overall) return [{ ...overall, where: null }];
  if (axis === undefined) return [];
  return Array.from(groupBy(sampled, ({ labels }) => String(labels[axis]))).flatMap(([value, group]) => {
    const found = lookalikeIn(group);
    return found ? { ...found, where: { label: axis, value } } : [];
  });
}

/**
 * A known mistake can reproduce a cheap policy's answer although nothing was worked out: to approve a faulty bill is to
 * repeat its fault. An engine's root causes are proved, so they stay.
 */
export function withoutGuesses<T extends Digest>(digest: T, lookalikes: readonly Lookalike[]): T {
  const { diagnosis, grade, labels } = digest;
  const found = lookalikes.find(({ where }) => !where || String(labels[where.label]) === where.value);
  if (!found || !diagnosis || diagnosis.steps || grade?.exact !== false || grade.parse_failed) return digest;
  const summary = `looks like the cheap policy ${found.policy}`;
  return { ...digest, diagnosis: { summary, rules: diagnosis.rules, mistakes: [], lookalike: found.policy } };
}
