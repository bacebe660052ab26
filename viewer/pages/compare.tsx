import type { Analysis } from "../../src/report/analysis.js";
import type { PairedChapter, PairedScores } from "../../src/report/compare.js";
import type { Glossary } from "../../src/report/glossary.js";
import type { Interval } from "../../src/runs/statistics.js";
import type { Answers, Params } from "../../src/view/api.js";
import { counted, decimal, percent, points, range, signed, whole } from "../format.js";
import { goTo, ROW_KEYS, useKeys } from "../keys.js";
import { DifferenceBar } from "../parts/bars.js";
import { Card, Figure, Notice, Table, Waiting } from "../parts/basics.js";
import { isDiagnosisPending, MistakeLabel } from "../parts/mistake-charts.js";
import { LabelChips, Term } from "../parts/terms.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

const MOST_MISTAKES = 12;

function Differences(props: {
  label: string;
  groups: Readonly<Record<string, PairedScores>>;
  scale: Interval;
  glossary: Glossary;
}) {
  return (
    <Card title={`By ${props.label}`} note="Exact rate, with the difference's 95% interval">
      <Table columns={["", ">Tasks?", ">Baseline", ">Run", ">Points", "?"]}>
        {Object.entries(props.groups).map(([value, { tasks, exact_rate }]) => (
          <tr>
            <th scope="row">
              <Term glossary={props.glossary} kind={props.label} value={value} />
            </th>
            <td class="number note extra">{whole(tasks)}</td>
            <td class="number">{percent(exact_rate.baseline)}</td>
            <td class="number">{percent(exact_rate.run)}</td>
            <td class="number">
              <b>{points(exact_rate.difference)}</b>
            </td>
            <td class="chart narrow extra" title={range(exact_rate.interval, points)}>
              <DifferenceBar difference={exact_rate.difference} interval={exact_rate.interval} scale={props.scale} />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function Chapters({ chapters }: { chapters: readonly PairedChapter[] }) {
  if (chapters.length === 0) return null;
  return (
    <Card title="By chapter" note="Share of lines right">
      <Table columns={["", ">Baseline", ">Run", ">Points"]}>
        {chapters.map(({ chapter, baseline, run, difference }) => (
          <tr>
            <th scope="row">{chapter}</th>
            <td class="number">{percent(baseline)}</td>
            <td class="number">{percent(run)}</td>
            <td class="number">
              <b>{points(difference)}</b>
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function MistakeRates({ answer: { analyses, statuses } }: { answer: Answers["compare"] }) {
  if (statuses.some((status, index) => analyses[index] && isDiagnosisPending(status, analyses[index]))) {
    return (
      <Card title="Mistakes">
        <p class="empty">Diagnosing…</p>
      </Card>
    );
  }
  const all = analyses.flatMap(({ mistakes }) => mistakes).sort((a, b) => b.count - a.count);
  const distinct = [...new Map(all.map((mistake) => [mistake.name, mistake])).values()].slice(0, MOST_MISTAKES);
  if (distinct.length === 0) return null;
  // An episode makes one mistake on many returns.
  const [title, per, unit] = analyses.some(({ episodes }) => episodes)
    ? ["Root causes", 1, "episode"]
    : ["Mistakes", 100, "100 rollouts"];
  const rate = ({ mistakes, scored }: Analysis, name: string) =>
    (per * (mistakes.find((mistake) => mistake.name === name)?.count ?? 0)) / scored;
  return (
    <Card title={title} note={`Times per ${unit}, over each whole run`}>
      <Table columns={["", ">Baseline", ">Run"]}>
        {distinct.map((mistake) => (
          <tr>
            <td>
              <MistakeLabel mistake={mistake} />
            </td>
            {analyses.map((analysis) => (
              <td class="number">{rate(analysis, mistake.name).toFixed(1)}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function Disagreements({ answer: { comparison, disagreements } }: { answer: Answers["compare"] }) {
  if (disagreements.length === 0) return null;
  return (
    <Card title="Tasks that differ most" note="Mean reward; each opens that run's rollouts">
      <Table columns={["Task", "?", ">Baseline", ">Run"]}>
        {disagreements.map(({ id, labels, baseline, run }) => (
          <tr>
            <th scope="row" class="id">
              {id}
            </th>
            <td class="extra">
              <LabelChips labels={labels} />
            </td>
            <td class="number">
              <a href={link("rollouts", { run: comparison.baseline, search: id })}>{decimal(baseline)}</a>
            </td>
            <td class="number">
              <a class="row-link" href={link("rollouts", { run: comparison.run, search: id })}>
                {decimal(run)}
              </a>
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function ComparePage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("compare", params);
  useKeys({ ...ROW_KEYS, u: () => goTo(link("runs")) });
  if (!answer) return <Waiting error={error} />;
  const { comparison, analyses } = answer;
  const { exact_rate, mean_reward, baseline, run } = comparison;
  const breakdowns = Object.entries(comparison.by);
  const ends = breakdowns.flatMap(([, groups]) =>
    Object.values(groups).flatMap((scores) => scores.exact_rate.interval),
  );
  const scale = [Math.min(0, ...ends), Math.max(0, ...ends)] as const;
  return (
    <>
      <div class="heading">
        <div>
          <h1>
            {analyses[1]?.player} <span class="note">against</span> {analyses[0]?.player}
          </h1>
          <p class="note">
            <a href={link("overview", { run })}>{run}</a> against the baseline{" "}
            <a href={link("overview", { run: baseline })}>{baseline}</a>, paired on{" "}
            {counted(comparison.tasks, "common task")}
          </p>
        </div>
        <a class="button" href={link("compare", { baseline: run, run: baseline })}>
          Swap
        </a>
      </div>
      {[error, ...answer.statuses.flatMap(({ warnings }) => warnings)].map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      <dl class="figures">
        <Figure label="Difference in exact rate" value={`${points(exact_rate.difference)} points`}>
          95% interval {range(exact_rate.interval, points)}
        </Figure>
        <Figure label="Exact" value={percent(exact_rate.run)}>
          baseline {percent(exact_rate.baseline)}
        </Figure>
        <Figure label="Difference in mean reward" value={signed(mean_reward.difference)}>
          {range(mean_reward.interval, signed)}
        </Figure>
        <Figure label="Tasks better / worse" value={`${whole(comparison.wins)} / ${whole(comparison.losses)}`}>
          sign test, p = {comparison.p_value.toPrecision(2)}
        </Figure>
      </dl>
      <div class="flow">
        {breakdowns.map(([label, groups]) => (
          <Differences label={label} groups={groups} scale={scale} glossary={answer.statuses[0]?.glossary ?? {}} />
        ))}
        <Chapters chapters={comparison.chapters} />
        <MistakeRates answer={answer} />
      </div>
      <Disagreements answer={answer} />
    </>
  );
}
