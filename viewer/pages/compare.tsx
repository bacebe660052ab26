import type { Analysis } from "../../src/report/analysis.js";
import type { PairedChapter, PairedScores } from "../../src/report/compare.js";
import { axisTitle, breakdownsOf, type Glossary, nounsOf } from "../../src/report/glossary.js";
import type { Interval } from "../../src/runs/statistics.js";
import type { Answers, Params } from "../../src/view/api.js";
import { counted, decimal, percent, points, range, signed, whole } from "../format.js";
import { goTo, ROW_KEYS, useKeys, useRememberedRow } from "../keys.js";
import { DifferenceBar } from "../parts/bars.js";
import { Card, Figure, Notice, Table, Waiting } from "../parts/basics.js";
import { isDiagnosisPending, MistakeLabel } from "../parts/mistake-charts.js";
import { Pager } from "../parts/pager.js";
import { Cautions } from "../parts/run-header.js";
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
    <Card
      title={`By ${axisTitle(props.glossary, props.label).toLowerCase()}`}
      note="Exact rate, with the difference's 95% interval"
    >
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

function Groups({ chapters, glossary }: { chapters: readonly PairedChapter[]; glossary: Glossary }) {
  const { group, field } = nounsOf(glossary);
  if (chapters.length === 0) return null;
  return (
    <Card title={`By ${group}`} note={`Share of ${field}s right`}>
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
  // An episode makes one mistake on many cases.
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

function Disagreements({ answer: { disagreements }, params }: { answer: Answers["compare"]; params: Params }) {
  if (disagreements.matching === 0) return null;
  return (
    <Card title="Tasks that differ" note="Mean reward, the widest gap first; each opens both answers">
      <Table columns={["Task", "?", ">Baseline", ">Run"]}>
        {disagreements.rows.map(({ id, labels, baseline, run }) => (
          <tr class="opens">
            <th scope="row">
              <a class="row-link id" data-row={id} href={link("pair", { ...params, id })}>
                {id}
              </a>
            </th>
            <td class="extra">
              <LabelChips labels={labels} />
            </td>
            <td class="number">{decimal(baseline)}</td>
            <td class="number">{decimal(run)}</td>
          </tr>
        ))}
      </Table>
      <Pager paged={disagreements} noun="task" linkTo={(page) => link("compare", { ...params, page })} />
    </Card>
  );
}

export function ComparePage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("compare", params);
  useKeys({ ...ROW_KEYS, u: () => goTo(link("runs")) });
  useRememberedRow(answer !== undefined);
  if (!answer) return <Waiting error={error} />;
  const { comparison, analyses } = answer;
  const { exact_rate, mean_reward, mean_dense, baseline, run, better = 0, worse = 0 } = comparison;
  const glossary = answer.statuses[0]?.glossary ?? {};
  const breakdowns = breakdownsOf(glossary, comparison.by);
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
      <Notice>{error}</Notice>
      {answer.statuses.map(
        (status, side) => analyses[side] && <Cautions status={status} analysis={analyses[side]} isNamed />,
      )}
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
        {mean_dense && (
          <Figure label="Difference in mean dense" value={signed(mean_dense.difference)}>
            {range(mean_dense.interval, signed)}
          </Figure>
        )}
        <Figure label="Tasks better / worse" value={`${whole(better)} / ${whole(worse)}`}>
          by reward; in exactness {whole(comparison.wins)} / {whole(comparison.losses)}, sign test p ={" "}
          {comparison.p_value.toPrecision(2)}
        </Figure>
      </dl>
      <div class="flow">
        {breakdowns.map(([label, groups]) => (
          <Differences label={label} groups={groups} scale={scale} glossary={glossary} />
        ))}
        <Groups chapters={comparison.chapters} glossary={glossary} />
        <MistakeRates answer={answer} />
      </div>
      <Disagreements answer={answer} params={params} />
    </>
  );
}
