import type { Answer } from "./answer-form.js";

interface Marks {
  readonly reward: number;
  readonly checks: Readonly<Record<string, boolean>>;
  readonly level: number;
  readonly isRead: boolean;
}

/** The metrics that every grade has. */
export function gradeMetrics({ reward, checks, level, isRead }: Marks): Record<string, number> {
  const metrics: Record<string, number> = {
    billing: reward,
    exact: Number(reward === 1),
    parse_failed: Number(!isRead),
    level,
  };
  for (const [name, passed] of Object.entries(checks)) metrics[`check_${name}`] = Number(passed);
  return metrics;
}

/** Each is there only where it applies, so that its mean is a rate: of all reviews, and of those with a bug. */
export function verdictRates(answer: Answer | undefined, key: Answer): Record<string, number> {
  if (!("verdict" in key)) return {};
  const verdict = answer && "verdict" in answer ? answer.verdict : undefined;
  return {
    approval_rate: Number(verdict === "correct"),
    ...(key.verdict === "incorrect" && { bugs_caught_rate: Number(verdict === "incorrect") }),
  };
}
