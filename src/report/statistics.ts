import { type Interval, observedReach, Z_95 } from "../runs/statistics.js";
import { meanOf, sumOf } from "./collections.js";

/** The chance that `k` draws without replacement from `n` all fall among `some` of them: C(some, k) / C(n, k). */
function allAmong(some: number, n: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, some - drawn) / (n - drawn);
  return chance;
}

/** Unbiased, from `n` tries of one task: the chance that at least one of `k` tries passes. */
export const passAtK = (n: number, passed: number, k: number): number => 1 - allAmong(n - passed, n, k);

/** Likewise, the chance that all `k` pass. */
export const allKPass = (n: number, passed: number, k: number): number => allAmong(passed, n, k);

export interface Difference {
  readonly mean: number;
  readonly interval: Interval;
}

const around = (centre: number, reach: number): Interval => [Math.max(-1, centre - reach), Math.min(1, centre + reach)];

/**
 * The mean of per-task differences, each from -1 to 1, with Bonett and Price's 95% interval: the normal one after
 * adding a task won and a task lost, which keeps a width where two runs never differ, or always do.
 * Partial credit seldom moves a task by a whole point, so there the interval comes from the observed spread.
 */
export function pairedDifference(differences: readonly number[], { partialCredit = false } = {}): Difference {
  const mean = meanOf(differences, Number);
  const errors = differences.map((difference) => (difference - mean) / differences.length);
  const observed = partialCredit ? observedReach(errors) : undefined;
  if (observed !== undefined) return { mean, interval: around(mean, observed) };
  const adjusted = [...differences, 1, -1];
  const centre = meanOf(adjusted, Number);
  const reach = (Z_95 * Math.sqrt(sumOf(adjusted, (value) => (value - centre) ** 2))) / adjusted.length;
  return { mean, interval: around(centre, reach) };
}

/** The exact two-sided sign test, which is McNemar's with one rollout a task. */
export function signTest(wins: number, losses: number): number {
  const n = wins + losses;
  // In logarithms, since 2^-n underflows from about a thousand tasks.
  let logChance = -n * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((n - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

/** By nearest rank, from ascending values. */
export const percentile = (sorted: readonly number[], percent: number): number =>
  sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
