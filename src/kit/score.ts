import type { Grade } from "../core/environment.js";

/** What an author's `score` may give beside the reward. */
export interface Score {
  /** From 0 to 1, and 1 only for an exact answer. */
  readonly reward: number;
  /** The training signal, from 0 to 1, and 1 only for an exact answer. By default, the reward. */
  readonly dense?: number;
  /** Why the reward is below 1. The model may see it, so it must hold no value from the key. */
  readonly reason?: string | null;
  readonly checks?: Readonly<Record<string, boolean>>;
  readonly metrics?: Readonly<Record<string, number>>;
}

const isShare = (value: unknown) => typeof value === "number" && value >= 0 && value <= 1;

/** A score that makes no sense is the environment's fault, so it throws, and the rollout is unscored. */
export function gradeFrom(given: number | Score, { parseFailed = false } = {}): Grade {
  const score: Score = given instanceof Object ? given : { reward: given };
  const { reward, dense = reward, reason, checks = {}, metrics = {} } = score;
  if (!isShare(reward)) throw new Error(`score gave a reward of ${reward}, and it must be a number from 0 to 1`);
  if (!isShare(dense)) throw new Error(`score gave a dense of ${dense}, and it must be a number from 0 to 1`);
  const exact = reward === 1;
  if (exact !== (dense === 1)) throw new Error("score must give a dense of 1 exactly when the reward is 1");
  if (!Object.values(metrics).every(Number.isFinite)) throw new Error("score gave a metric that is not a number");
  if (Object.values(checks).some((passed) => typeof passed !== "boolean")) {
    throw new Error("score gave a check that is neither true nor false");
  }
  return {
    reward,
    dense,
    exact,
    parse_failed: parseFailed,
    reason: exact ? null : (reason ?? "wrong"),
    checks,
    metrics,
  };
}
