import type { Grade } from "../core/environment.js";
import type { Rollout } from "../runs/format.js";

const DIFFERENCES_KEPT = 100;
/** Other tools store rewards with fewer digits. */
const TOLERANCE = 1e-6;

export interface RegradeDifference {
  readonly id: string;
  readonly repeat: number;
  readonly logged: Pick<Grade, "reward" | "exact">;
  readonly regraded: Pick<Grade, "reward" | "exact">;
}

export interface Regrade {
  checked: number;
  different: number;
  /** The first of them. */
  readonly differences: RegradeDifference[];
  /** Scored rollouts that keep their logged score, and the first reason why. */
  unchecked: number;
  problem: string | null;
}

export const newRegrade = (): Regrade => ({ checked: 0, different: 0, differences: [], unchecked: 0, problem: null });

/** Notes how a rollout fared when graded again, and returns the grade to report. */
export function settleGrade(
  regrade: Regrade,
  rollout: Rollout,
  review: { grade?: Grade; problem?: string },
): Grade | null {
  const { id, repeat, grade: logged } = rollout;
  if (!logged) return null;
  const fresh = rollout.completion === null ? { ...logged, reward: 0, exact: false } : review.grade;
  if (!fresh) {
    regrade.unchecked += 1;
    regrade.problem ??= review.problem ?? null;
    return logged;
  }
  regrade.checked += 1;
  const rewards = [rollout.reward ?? logged.reward, logged.reward];
  const oddReward = rewards.find((reward) => Math.abs(reward - fresh.reward) > TOLERANCE);
  const isSame = oddReward === undefined && logged.exact === fresh.exact;
  if (!isSame && ++regrade.different <= DIFFERENCES_KEPT) {
    regrade.differences.push({
      id,
      repeat,
      logged: { reward: oddReward ?? logged.reward, exact: logged.exact },
      regraded: { reward: fresh.reward, exact: fresh.exact },
    });
  }
  // The log's metrics describe the whole episode, such as its number of runs, which grading one completion cannot.
  return { ...fresh, metrics: { ...fresh.metrics, ...(isSame && logged.metrics) } };
}
