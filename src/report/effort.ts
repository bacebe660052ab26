/** The score against what an episode had spent by then. */
import type { Message } from "../runs/format.js";
import { meanOf } from "./collections.js";

/** An episode's standing after one graded call. `tokens` counts input and output, and is 0 where nobody counted. */
export interface Milestone {
  readonly calls: number;
  readonly tokens: number;
  readonly score: number;
}

export interface EffortPoint {
  readonly spent: number;
  /** The mean over all episodes, had each been stopped there. */
  readonly score: number;
}

export type Effort = Readonly<Record<"calls" | "tokens", readonly EffortPoint[]>>;

const POINTS = 10;

export function milestonesOf(transcript: readonly Message[]): Milestone[] {
  const milestones: Milestone[] = [];
  let calls = 0;
  for (const message of transcript) {
    if (message.role !== "tool") continue;
    calls += 1;
    if (message.reward !== null) milestones.push({ calls, tokens: message.tokens_spent ?? 0, score: message.score });
  }
  return milestones;
}

function curveOf(episodes: readonly (readonly Milestone[])[], cost: keyof Effort): EffortPoint[] {
  const most = episodes.reduce((highest, milestones) => Math.max(highest, milestones.at(-1)?.[cost] ?? 0), 0);
  if (most === 0) return [];
  const budgets = new Set(Array.from({ length: POINTS }, (_, step) => Math.ceil((most * (step + 1)) / POINTS)));
  return Array.from(budgets, (spent) => ({
    spent,
    score: meanOf(episodes, (milestones) => milestones.findLast((each) => each[cost] <= spent)?.score ?? 0),
  }));
}

export const effortOf = (episodes: readonly (readonly Milestone[])[]): Effort => ({
  calls: curveOf(episodes, "calls"),
  tokens: curveOf(episodes, "tokens"),
});
