import { denseOf } from "../core/environment.js";
import { groupBy, meanOf, sumOf } from "./collections.js";
import type { Digest } from "./digest.js";
import { allKPass, passAtK } from "./statistics.js";

/** The scored rollouts of one task. */
export interface TaskResult {
  readonly id: string;
  readonly labels: Digest["labels"];
  readonly digests: readonly Digest[];
  readonly rewards: readonly number[];
  readonly dense: readonly number[];
  readonly exact: number;
}

export interface PassRate {
  readonly k: number;
  readonly pass_at_k: number;
  readonly all_k_pass: number;
  /** Those with `k` or more scored rollouts. */
  readonly tasks: number;
}

/** A group is a task with two or more scored rollouts. One whose rewards are equal gives a trainer no gradient. */
export interface EqualRewards {
  readonly share: number;
  readonly groups: number;
  readonly equal: number;
  readonly all_exact: number;
  readonly all_zero: number;
}

export function taskResults(digests: readonly Digest[]): TaskResult[] {
  const scored = digests.filter(({ grade }) => grade);
  return Array.from(
    groupBy(scored, ({ id }) => id),
    ([id, group]) => ({
      id,
      labels: group[0]?.labels ?? {},
      digests: group,
      rewards: group.map(({ grade }) => grade?.reward ?? 0),
      dense: group.map(({ grade }) => (grade ? denseOf(grade) : 0)),
      exact: sumOf(group, ({ grade }) => Number(grade?.exact)),
    }),
  );
}

/** For k = 1, 2, 4 and so on, and for the most rollouts that any task has. */
export function passRates(tasks: readonly TaskResult[]): PassRate[] {
  const most = tasks.reduce((count, { rewards }) => Math.max(count, rewards.length), 0);
  const sizes: number[] = [];
  for (let k = 1; k < most; k *= 2) sizes.push(k);
  if (most > 0) sizes.push(most);
  return sizes.map((k) => {
    const enough = tasks.filter(({ rewards }) => rewards.length >= k);
    return {
      k,
      pass_at_k: meanOf(enough, ({ rewards, exact }) => passAtK(rewards.length, exact, k)),
      all_k_pass: meanOf(enough, ({ rewards, exact }) => allKPass(rewards.length, exact, k)),
      tasks: enough.length,
    };
  });
}

export function equalRewards(tasks: readonly TaskResult[], signal: "rewards" | "dense"): EqualRewards | null {
  const groups = tasks.filter(({ rewards }) => rewards.length > 1);
  if (groups.length === 0) return null;
  const equal = groups.filter((group) => new Set(group[signal]).size === 1);
  return {
    share: equal.length / groups.length,
    groups: groups.length,
    equal: equal.length,
    all_exact: equal.filter(({ exact }) => exact > 0).length,
    all_zero: equal.filter((group) => group[signal][0] === 0).length,
  };
}
