import type { Comparison, PairedMeasure, PairedScores } from "../report/compare.js";
import type { Episodes } from "../report/episodes.js";
import { type Glossary, withMeaning } from "../report/glossary.js";
import { worstRule } from "../report/mistakes.js";
import type { Regrade } from "../report/regrade.js";
import type { Report, RunReport } from "../report/report.js";
import { counted, points, signed } from "../report/wording.js";
import { decimal, formatBreakdown, formatSummary, percent, range, whole } from "./summary-text.js";
import { formatTable } from "./table.js";

const ROWS_SHOWN = 20;
const FIELDS_SHOWN = 5;
const CAUSES_SHOWN = 3;
const ROOT_CAUSES = "A root cause is a line that is wrong although its inputs are right.";

type Cells = readonly (string | number)[];

const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** Nothing for no rows, and only the head of very many. */
function table(header: readonly string[], rows: readonly Cells[], most = ROWS_SHOWN): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > most ? `\n(and ${rows.length - most} more, in --json)` : "";
  return [formatTable(header, rows.slice(0, most)) + more];
}

const named = <T>(glossary: Glossary, label: string, groups: Readonly<Record<string, T>>): [string, T][] =>
  Object.entries(groups).map(([value, scores]) => [withMeaning(glossary, label, value), scores]);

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

function worstRuleLine(run: RunReport): string[] {
  const worst = worstRule(run);
  return worst ? [plain(`Most often wrong: ${worst.rule} (${worst.example.description})`)] : [];
}

function mistakeSections(run: RunReport): string[] {
  const { explained, unexplained, glossary } = run;
  const coverage = `Known mistakes explain ${whole(explained)} of ${whole(explained + unexplained)} wrong, readable answers.`;
  const headline = [...worstRuleLine(run), ...(explained + unexplained > 0 ? [coverage] : [])];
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
    ...table(
      ["rule", "broken", "possibly", "tested in", "exact there", "95% interval"],
      run.rules.map(({ rule, count, possible, scored, exact_rate, exact_interval }) => [
        withMeaning(glossary, "rule", rule),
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

/** An episode puts every line to the test, so it has no scores by rule: they would all be the same. */
function episodeSections(run: RunReport, { count, never_graded, chapters, steps }: Episodes): string[] {
  const ungraded = `No engine was graded in ${whole(never_graded)} of ${counted(count + never_graded, "episode")}.`;
  return [
    ...(never_graded > 0 ? [count > 0 ? `${ungraded} The tables below cover the others.` : ungraded] : []),
    ...worstRuleLine(run).map((line) => `${line}\n${ROOT_CAUSES}`),
    ...table(
      ["root cause", "returns", "what it is"],
      run.mistakes.map(({ rule, count, description }) => [rule, count, description]),
    ),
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
    ...(run.episodes ? episodeSections(run, run.episodes) : mistakeSections(run)),
    ...breakdowns.map(([label, groups]) =>
      formatBreakdown(label, Object.fromEntries(named(run.glossary, label, groups))),
    ),
    ...repeatSections(run),
    ...tokenSections(run),
  ];
}

function comparisonSections(comparison: Comparison, glossary: Glossary): string[] {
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
    plain(`${run} against the baseline ${baseline}, paired on ${counted(tasks, "common task")}`),
    ...table(
      ["", ...header],
      [
        ["exact", ...exact(comparison)],
        ["mean reward", ...cells(comparison.mean_reward, decimal, signed)],
      ],
    ),
    `Exact more often on ${counted(wins, "task")}, less often on ${whole(losses)} (sign test, p = ${p_value.toPrecision(2)})`,
    ...table(
      ["lines right", ...header.slice(0, -1)],
      comparison.chapters.map((row) => [row.chapter, percent(row.baseline), percent(row.run), points(row.difference)]),
    ),
    ...Object.entries(comparison.by).flatMap(([label, groups]) =>
      table(
        [label, ...header, "tasks"],
        named(glossary, label, groups).map(([value, scores]) => [value, ...exact(scores), scores.tasks]),
      ),
    ),
  ];
}

export function formatReport({ runs, comparisons }: Report): string {
  const glossary = runs[0]?.glossary ?? {};
  const parts = [...runs.map(runSections), ...comparisons.map((pair) => comparisonSections(pair, glossary))];
  return `${parts.map((sections) => sections.join("\n\n")).join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
