import type { Interval } from "../runs/statistics.js";
import type { Scores, Summary } from "../runs/summary.js";
import { formatTable } from "./table.js";

export const percent = (rate: number | null | undefined): string =>
  rate === null || rate === undefined ? "-" : `${(100 * rate).toFixed(1)}%`;

export const decimal = (value: number | null): string => value?.toFixed(3) ?? "-";
export const whole = (count: number): string => count.toLocaleString("en-US");
export const range = (interval: Interval | null, format: (value: number) => string): string =>
  interval?.map(format).join(" to ") ?? "-";

/** The headline, then a table for each of `labels` that the run has. */
export function formatSummary(summary: Summary, labels: readonly string[] = ["family", "level"]): string {
  const tables = labels.flatMap((label) => {
    const groups = summary.by[label];
    return groups ? [formatBreakdown(label, groups)] : [];
  });
  return [formatHeadline(summary), ...tables, ...formatErrors(summary)].join("\n\n");
}

export function formatBreakdown(label: string, groups: Readonly<Record<string, Scores>>): string {
  return formatTable(
    [label, "exact", "95% interval", "reward", "scored", "unreadable", "cut off", "unscored"],
    Object.entries(groups).map(([name, scores]) => [
      name,
      percent(scores.exact_rate),
      range(scores.exact_interval, percent),
      decimal(scores.mean_reward),
      scores.scored,
      scores.parse_failed,
      scores.truncated,
      scores.unscored,
    ]),
  );
}

function formatHeadline(summary: Summary): string {
  const { scored, unscored, missing, tokens } = summary;
  const withInterval = (value: string, interval: Interval | null, format: (value: number) => string) =>
    interval ? `${value}  (95% interval ${range(interval, format)})` : value;
  const lines: [name: string, value: string][] = [
    ["exact", withInterval(percent(summary.exact_rate), summary.exact_interval, percent)],
    ["mean reward", withInterval(decimal(summary.mean_reward), summary.reward_interval, decimal)],
    ...engineLines(summary.metrics),
    ["scored", `${whole(scored)} (${whole(summary.parse_failed)} unreadable, ${whole(summary.truncated)} cut off)`],
    ["unscored", whole(unscored)],
    ...courseLines(summary),
  ];
  if (tokens.input + tokens.output > 0) {
    const input = `${whole(tokens.input)} in (${whole(tokens.cached)} cached)`;
    lines.push(["tokens", `${input}, ${whole(tokens.output)} out (${whole(tokens.reasoning)} reasoning)`]);
  }
  const title = `${summary.env} ${summary.env_version}, ${summary.player}`.replace(/\p{Cc}/gu, " ");
  const coverage = `INCOMPLETE: these figures cover ${whole(scored)} of ${whole(scored + unscored + missing)} rollouts`;
  return [
    title,
    ...(summary.complete ? [] : [coverage]),
    ...lines.map(([name, value]) => name.padEnd(15) + value),
  ].join("\n");
}

/** For episodes that write an engine, where the share of lines flatters and feedback can be fitted. */
function engineLines({ whole_rate, sealed_score, sealed_gap }: Summary["metrics"]): [string, string][] {
  const lines: [string, string][] = [];
  if (whole_rate !== undefined) lines.push(["whole returns", percent(whole_rate)]);
  if (sealed_score !== undefined) lines.push(["sealed score", decimal(sealed_score)]);
  if (sealed_gap !== undefined) lines.push(["sealed gap", decimal(sealed_gap)]);
  return lines;
}

function courseLines({ end_reasons, retries = 0, notices = 0 }: Summary): [string, string][] {
  if (!end_reasons) return [];
  const reasons = Object.entries(end_reasons).map(([reason, count]) => `${whole(count)} ${reason}`);
  return [
    ["ended", reasons.join(", ").replace(/\p{Cc}/gu, " ")],
    ["setbacks", `${whole(retries)} retries, ${whole(notices)} notices`],
  ];
}

function formatErrors({ errors }: Summary): string[] {
  const rows = errors.map(({ count, error }) => [count, error]);
  return rows.length > 0 ? [formatTable(["unscored", "because"], rows)] : [];
}
