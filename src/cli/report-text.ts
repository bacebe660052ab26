import type { Comparison, PairedMeasure, PairedScores } from "../report/compare.js";
import type { Episodes } from "../report/episodes.js";
import { breakdownsOf, type Glossary, nounsOf, withMeaning } from "../report/glossary.js";
import { worstRule } from "../report/mistakes.js";
import type { Regrade } from "../report/regrade.js";
import type { EqualRewards } from "../report/repeats.js";
import type { Report, RunReport } from "../report/report.js";
import { counted, decimal, percent, points, range, signed, whole } from "../report/wording.js";
import { formatBreakdown, formatErrors, formatHeadline, plain } from "./summary-text.js";
import { formatTable } from "./table.js";

const ROWS_SHOWN = 20;
const FIELDS_SHOWN = 5;
const CAUSES_SHOWN = 3;

type Cells = readonly (string | number)[];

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
  const { checked, different, differences } = regrade;
  if (checked > 0 && different === 0) return [`Regraded ${whole(checked)}: no difference from the log.`];
  const shown = ({ reward, exact }: { reward: number; exact: boolean }) => `${reward}${exact ? " (exact)" : ""}`;
  return table(
    ["task", "repeat", "logged", "regraded"],
    differences.map(({ id, repeat, logged, regraded }) => [id, repeat, shown(logged), shown(regraded)]),
  );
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

function effortTables({ effort }: Episodes): string[] {
  return Object.entries(effort ?? {}).flatMap(([cost, curve]) =>
    table(
      [`within ${cost}`, "mean score"],
      curve.map(({ spent, score }) => [whole(spent), decimal(score)]),
    ),
  );
}

/** An episode puts every field to the test, so it has no scores by rule: they would all be the same. */
function episodeSections(run: RunReport, episodes: Episodes): string[] {
  const { chapters, steps, findings = [] } = episodes;
  const nouns = nounsOf(run.glossary);
  const rootCauses = `A root cause is a ${nouns.field} that is wrong although its inputs are right.`;
  const ifCauses = (cell: string) => (run.mistakes.length > 0 ? [cell] : []);
  return [
    ...worstRuleLine(run).map((line) => `${line}\n${rootCauses}`),
    ...table(
      ["hidden kind", "found", "half found", "missed"],
      findings.map(({ kind, found, half_found, missed }) => [kind, found, half_found, missed]),
    ),
    ...table(
      ["root cause", `${nouns.whole}s`, "what it is"],
      run.mistakes.map(({ rule, count, description }) => [rule, count, description]),
    ),
    ...table(
      [nouns.group, `${nouns.field}s right`, "of", "share", ...ifCauses("root causes")],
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
    ...effortTables(episodes),
  ];
}

function silentGroups(signal: string, { share, equal, groups, all_exact, all_zero }: EqualRewards): string {
  const counts = `${whole(equal)} of ${whole(groups)}; ${whole(all_exact)} all exact, ${whole(all_zero)} all zero`;
  return `Groups with equal ${signal}, which teach a trainer nothing: ${percent(share)} (${counts})`;
}

function repeatSections({ pass_rates, equal_rewards, equal_dense }: RunReport): string[] {
  if (!equal_rewards || !equal_dense) return [];
  return [
    ...table(
      ["k", "pass@k", "all k pass", "tasks"],
      pass_rates.map(({ k, pass_at_k, all_k_pass, tasks }) => [k, percent(pass_at_k), percent(all_k_pass), tasks]),
    ),
    `${silentGroups("rewards", equal_rewards)}\n${silentGroups("dense", equal_dense)}`,
  ];
}

function tokenSections({ output_tokens }: RunReport): string[] {
  if (!output_tokens) return [];
  const { mean, median, p95, max } = output_tokens;
  const spread = `median ${whole(median)}, 95th percentile ${whole(p95)}, most ${whole(max)}`;
  return [`Output tokens a rollout: mean ${whole(Math.round(mean))}, ${spread}`];
}

function runSections(run: RunReport): string[] {
  const { glossary, cautions = [] } = run;
  return [
    `${plain(run.run)}\n${formatHeadline(run, glossary, cautions)}`,
    ...formatErrors(run),
    ...regradeSections(run.regrade),
    ...(run.episodes ? episodeSections(run, run.episodes) : mistakeSections(run)),
    ...breakdownsOf(glossary, run.by).map(([label, groups]) =>
      formatBreakdown(label, groups, { glossary, floors: run.floor ? run.floor_by?.[label] : undefined }),
    ),
    ...repeatSections(run),
    ...tokenSections(run),
  ];
}

function comparisonSections(comparison: Comparison, runs: readonly RunReport[]): string[] {
  const { baseline, run, tasks, wins, losses, p_value, better = 0, worse = 0, mean_dense } = comparison;
  const glossary = runs[0]?.glossary ?? {};
  const compared = runs.filter((each) => each.run === baseline || each.run === run);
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
    ...compared.flatMap((each) => (each.cautions ?? []).map((caution) => plain(`${each.run}: ${caution}`))),
    ...table(
      ["", ...header],
      [
        ["exact", ...exact(comparison)],
        ["mean reward", ...cells(comparison.mean_reward, decimal, signed)],
        ...(mean_dense ? [["mean dense", ...cells(mean_dense, decimal, signed)]] : []),
      ],
    ),
    `A higher reward on ${counted(better, "task")}, a lower one on ${whole(worse)}`,
    `Exact more often on ${counted(wins, "task")}, less often on ${whole(losses)} (sign test, p = ${p_value.toPrecision(2)})`,
    ...table(
      [`${nounsOf(glossary).field}s right`, ...header.slice(0, -1)],
      comparison.chapters.map((row) => [row.chapter, percent(row.baseline), percent(row.run), points(row.difference)]),
    ),
    ...breakdownsOf(glossary, comparison.by).flatMap(([label, groups]) =>
      table(
        [label, ...header, "tasks"],
        named(glossary, label, groups).map(([value, scores]) => [value, ...exact(scores), scores.tasks]),
      ),
    ),
  ];
}

export function formatReport({ runs, comparisons }: Report): string {
  const parts = [...runs.map(runSections), ...comparisons.map((pair) => comparisonSections(pair, runs))];
  return `${parts.map((sections) => sections.join("\n\n")).join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
