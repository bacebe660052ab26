import type { Analysis } from "../report/analysis.js";
import { coverageCaution } from "../report/cautions.js";
import type { BestCheap, Floor } from "../report/floor.js";
import { axesAmong, type Glossary, headlineRates, withMeaning } from "../report/glossary.js";
import { decimal, percent, range, whole } from "../report/wording.js";
import type { Interval } from "../runs/statistics.js";
import type { Scores, Summary } from "../runs/summary.js";
import { formatTable } from "./table.js";

const AXES_AFTER_A_RUN = 2;

export const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** What `eval` prints: the headline, and a table for each of the first axes. */
export function formatSummary(summary: Summary, glossary: Glossary = {}): string {
  const axes = axesAmong(glossary, Object.keys(summary.by)).slice(0, AXES_AFTER_A_RUN);
  const tables = axes.map((axis) => formatBreakdown(axis, summary.by[axis] ?? {}));
  return [formatHeadline(summary, glossary, coverageCaution(summary)), ...tables, ...formatErrors(summary)].join(
    "\n\n",
  );
}

export function formatBreakdown(
  label: string,
  groups: Readonly<Record<string, Scores>>,
  { glossary = {}, floors }: { glossary?: Glossary; floors?: Readonly<Record<string, Floor | null>> } = {},
): string {
  const ifFloors = (cell: string) => (floors ? [cell] : []);
  return formatTable(
    [
      label,
      "exact",
      "95% interval",
      "reward",
      ...ifFloors("floor"),
      "dense",
      "scored",
      "unreadable",
      "cut off",
      "unscored",
    ],
    Object.entries(groups).map(([value, scores]) => [
      withMeaning(glossary, label, value),
      percent(scores.exact_rate),
      range(scores.exact_interval, percent),
      decimal(scores.mean_reward),
      ...ifFloors(decimal(floors?.[value]?.reward?.mean)),
      decimal(scores.mean_dense),
      scores.scored,
      scores.parse_failed,
      scores.truncated,
      scores.unscored,
    ]),
  );
}

function scoreText(
  format: typeof decimal,
  value?: number | null,
  interval?: Interval | null,
  floor?: BestCheap,
): string {
  const range95 = interval ? `  (95% interval ${range(interval, format)})` : "";
  const cheapest = floor?.mean ? ` (${floor.policy})` : "";
  return format(value) + range95 + (floor ? `  floor ${format(floor.mean)}${cheapest}` : "");
}

export function formatHeadline(
  summary: Summary & Pick<Analysis, "floor">,
  glossary: Glossary,
  cautions: readonly string[],
): string {
  const { scored, unscored, tokens, floor } = summary;
  const lines: [name: string, value: string][] = [
    ["exact", scoreText(percent, summary.exact_rate, summary.exact_interval, floor?.exact)],
    ["mean reward", scoreText(decimal, summary.mean_reward, summary.reward_interval, floor?.reward)],
    ["mean dense", scoreText(decimal, summary.mean_dense, summary.dense_interval, floor?.dense)],
    ...headlineRates(summary, glossary).map(([title, rate]): [string, string] => [title, percent(rate)]),
    ...sealedLines(summary.metrics),
    ["scored", `${whole(scored)} (${whole(summary.parse_failed)} unreadable, ${whole(summary.truncated)} cut off)`],
    ["unscored", whole(unscored)],
    ...courseLines(summary),
  ];
  if (floor && floor.tasks < summary.tasks)
    lines.push(["floors", `on ${whole(floor.tasks)} of ${whole(summary.tasks)} tasks`]);
  if (tokens.input + tokens.output > 0) {
    const input = `${whole(tokens.input)} in (${whole(tokens.cached)} cached)`;
    lines.push(["tokens", `${input}, ${whole(tokens.output)} out (${whole(tokens.reasoning)} reasoning)`]);
  }
  const width = Math.max(13, ...lines.map(([name]) => name.length));
  const figures = lines.map(([name, value]) => `${name.padEnd(width)}  ${value}`);
  return [`${summary.env} ${summary.env_version}, ${summary.player}`, ...cautions, ...figures].map(plain).join("\n");
}

/** For episodes that write an engine, whose feedback can be fitted. */
function sealedLines({ sealed_score, sealed_gap }: Summary["metrics"]): [string, string][] {
  const lines: [string, string][] = [];
  if (sealed_score !== undefined) lines.push(["sealed score", decimal(sealed_score)]);
  if (sealed_gap !== undefined) lines.push(["sealed gap", decimal(sealed_gap)]);
  return lines;
}

function courseLines({ end_reasons, retries = 0, notices = 0 }: Summary): [string, string][] {
  if (!end_reasons) return [];
  const reasons = Object.entries(end_reasons).map(([reason, count]) => `${whole(count)} ${reason}`);
  return [
    ["ended", reasons.join(", ")],
    ["setbacks", `${whole(retries)} retries, ${whole(notices)} notices`],
  ];
}

export function formatErrors({ errors }: Summary): string[] {
  const rows = errors.map(({ count, error }) => [count, error]);
  return rows.length > 0 ? [formatTable(["unscored", "because"], rows)] : [];
}
