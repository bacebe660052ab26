import type { Comparison, PairedMeasure, PairedScores } from "../report/compare.js";
import { points, signed } from "../report/differences-text.js";
import type { Episodes } from "../report/episodes.js";
import { worstRule } from "../report/mistakes.js";
import type { Regrade } from "../report/regrade.js";
import type { Report, RunReport } from "../report/report.js";
import { decimal, formatBreakdown, formatSummary, percent, range, whole } from "./summary-text.js";
import { formatTable } from "./table.js";

const ROWS_SHOWN = 20;
const FIELDS_SHOWN = 5;
const CAUSES_SHOWN = 3;
const ROOT_CAUSES = "These are root causes: lines that are wrong although their inputs are right.";

type Cells = readonly (string | number)[];

const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** Nothing for no rows, and only the head of very many. */
function table(header: readonly string[], rows: readonly Cells[], most = ROWS_SHOWN): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > most ? `\n(and ${rows.length - most} more, in --json)` : "";
  return [formatTable(header, rows.slice(0, most)) + more];
}

function regradeSections(regrade: Regrade | null): string[] {
  if (!regrade) return ["Not regraded: these are the logged scores."];
  const { checked, different, differences, unchecked, problem } = regrade;
  const result =
    different > 0
      ? `REGRADE DIFFERS on ${whole(different)} of ${whole(checked)} rollouts. This report uses the new grades.`
      : `Regraded ${whole(checked)}: no difference from the log.`;
  const rest = `NOT REGRADED: ${whole(unchecked)}, which keep their logged scores: ${plain(problem ?? "")}`;
  const shown = ({ reward, exact }: { reward: number; exact: boolean }) => `${reward}${exact ? " (exact)" : ""}`;
  return [
    ...(checked > 0 ? [result] : []),
    ...(unchecked > 0 ? [rest] : []),
    ...table(
      ["task", "repeat", "logged", "regraded"],
      differences.map(({ id, repeat, logged, regraded }) => [id, repeat, shown(logged), shown(regraded)]),
    ),
  ];
}

function mistakeSections(run: RunReport): string[] {
  const { explained, unexplained, episodes } = run;
  const worst = worstRule(run);
  const coverage = `Known mistakes explain ${whole(explained)} of ${whole(explained + unexplained)} wrong, readable answers.`;
  const headline = [
    ...(worst ? [plain(`Most often wrong: ${worst.rule} (${worst.example.description})`)] : []),
    ...(explained + unexplained > 0 ? [episodes ? ROOT_CAUSES : coverage] : []),
  ];
  return [
    ...(headline.length > 0 ? [headline.join("\n")] : []),
    ...table(
      ["mistake", "rule", "times", "possibly", "what it is"],
      run.mistakes.map(({ name, rule, count, possible, description }) => [name, rule, count, possible, description]),
    ),
    ...table(
      ["first wrong field", "times"],
      run.first_wrong_fields.map(({ field, count }) => [field, count]),
      FIELDS_SHOWN,
    ),
    // An episode puts every line to the test, so its scores by rule would all be the same.
    ...table(
      ["rule", "broken", "possibly", "tested in", "exact there", "95% interval"],
      (episodes ? [] : run.rules).map(({ rule, count, possible, scored, exact_rate, exact_interval }) => [
        rule,
        count,
        possible,
        scored,
        percent(exact_rate),
        range(exact_interval, percent),
      ]),
      Number.POSITIVE_INFINITY,
    ),
  ];
}

function episodeSections({ chapters, steps }: Episodes): string[] {
  return [
    ...table(
      ["chapter", "lines right", "of", "share", "root causes"],
      chapters.map(({ chapter, correct, total, root_causes }) => [
        chapter,
        correct,
        total,
        percent(correct / total),
        root_causes
          .slice(0, CAUSES_SHOWN)
          .map(({ rule, count }) => `${rule} (${count})`)
          .join(", "),
      ]),
    ),
    ...table(
      ["step", "share right", "gained", "regressed"],
      steps.map(({ correct, total, gained, regressed }, index) => [
        index + 1,
        percent(correct / total),
        gained,
        regressed,
      ]),
      Number.POSITIVE_INFINITY,
    ),
  ];
}

function repeatSections({ pass_rates, equal_rewards }: RunReport): string[] {
  if (!equal_rewards) return [];
  const { share, equal, groups, all_exact, all_zero } = equal_rewards;
  return [
    ...table(
      ["k", "pass@k", "all k pass", "tasks"],
      pass_rates.map(({ k, pass_at_k, all_k_pass, tasks }) => [k, percent(pass_at_k), percent(all_k_pass), tasks]),
    ),
    `Groups with equal rewards, which teach a trainer nothing: ${percent(share)} ` +
      `(${whole(equal)} of ${whole(groups)}; ${whole(all_exact)} all exact, ${whole(all_zero)} all zero)`,
  ];
}

function tokenSections({ output_tokens }: RunReport): string[] {
  if (!output_tokens) return [];
  const { mean, median, p95, max } = output_tokens;
  const spread = `median ${whole(median)}, 95th percentile ${whole(p95)}, most ${whole(max)}`;
  return [`Output tokens a rollout: mean ${whole(Math.round(mean))}, ${spread}`];
}

function runSections(run: RunReport): string[] {
  const breakdowns = Object.entries(run.by).filter(([, groups]) => Object.keys(groups).length > 1);
  return [
    `${plain(run.run)}\n${formatSummary(run, [])}`,
    ...regradeSections(run.regrade),
    ...mistakeSections(run),
    ...breakdowns.map(([label, groups]) => formatBreakdown(label, groups)),
    ...(run.episodes ? episodeSections(run.episodes) : []),
    ...repeatSections(run),
    ...tokenSections(run),
  ];
}

function comparisonSections(comparison: Comparison): string[] {
  const { baseline, run, tasks, wins, losses, p_value } = comparison;
  const header = ["baseline", "run", "difference", "95% interval"];
  const cells = (measure: PairedMeasure, value: (share: number) => string, change: (share: number) => string) => [
    value(measure.baseline),
    value(measure.run),
    change(measure.difference),
    range(measure.interval, change),
  ];
  const exact = ({ exact_rate }: PairedScores) => cells(exact_rate, percent, points);
  return [
    plain(`${run} against the baseline ${baseline}, paired on their ${whole(tasks)} common tasks`),
    ...table(
      ["", ...header],
      [
        ["exact", ...exact(comparison)],
        ["mean reward", ...cells(comparison.mean_reward, decimal, signed)],
      ],
    ),
    `Exact more often on ${whole(wins)} tasks, less often on ${whole(losses)} (sign test, p = ${p_value.toPrecision(2)})`,
    ...Object.entries(comparison.by).flatMap(([label, groups]) =>
      table(
        [label, ...header, "tasks"],
        Object.entries(groups).map(([value, scores]) => [value, ...exact(scores), scores.tasks]),
      ),
    ),
  ];
}

export function formatReport({ runs, comparisons }: Report): string {
  const parts = [...runs.map(runSections), ...comparisons.map(comparisonSections)];
  return `${parts.map((sections) => sections.join("\n\n")).join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
