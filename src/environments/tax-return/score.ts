import type { Score } from "../../kit/index.js";
import { type Answer, firstWrongLines } from "./answer.js";
import { workRight } from "./dense.js";
import type { ReturnTask } from "./draw.js";
import type { Lines } from "./lines.js";

const CLOSE_DOLLARS = 5;
const MOST_DENSE_IF_WRONG = 0.95;
/** In an audit, the share of `dense` that rests on naming the mistakes. */
const NAMING_SHARE = 0.3;

export const wrongLines = (key: Lines, given: Lines): string[] =>
  Object.keys(key).filter((id) => (given[id] ?? 0) !== key[id]);

/** 1 for the same sets, and 0 for sets with nothing in common. */
function overlap(named: ReadonlySet<string>, right: readonly string[]): number {
  const all = new Set([...named, ...right]);
  return all.size === 0 ? 1 : right.filter((id) => named.has(id)).length / all.size;
}

/** With no answer, every check and metric is there, and fails. */
export function score(answer: Answer | undefined, task: ReturnTask): Score {
  const { key, draft } = task;
  const given = answer?.lines ?? {};
  const wrong = wrongLines(key, given);
  const atStake = Object.keys(key).filter((id) => key[id] !== 0 || wrong.includes(id));
  const named = new Set(answer?.first_wrong_lines);
  const naming = overlap(named, firstWrongLines(task));
  const checks = {
    lines: wrong.length === 0,
    ...(draft && { first_wrong_lines: answer !== undefined && naming === 1 }),
  };
  const failed = Object.entries(checks).flatMap(([name, passed]) => (passed ? [] : name));
  const isClose = wrong.every((id) => Math.abs((given[id] ?? 0) - (key[id] ?? 0)) <= CLOSE_DOLLARS);
  const metrics = {
    within_5_dollars_rate: Number(isClose),
    lines_right_rate: 1 - wrong.length / atStake.length,
    ...(draft && { approval_rate: Number(answer !== undefined && named.size === 0) }),
    ...(draft?.mistakes[0] && {
      mistakes_caught_rate:
        draft.mistakes.filter(({ firstLine }) => named.has(firstLine)).length / draft.mistakes.length,
    }),
  };
  if (failed.length === 0) return { reward: 1, checks, metrics };
  const dense = MOST_DENSE_IF_WRONG * workRight(task, given) * (1 - NAMING_SHARE * (1 - naming));
  return {
    reward: 0,
    dense: Math.round(dense * 10_000) / 10_000,
    reason: `wrong: ${failed.join(", ")}`,
    checks,
    metrics,
  };
}
