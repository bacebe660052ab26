import type { Params } from "../../src/view/api.js";
import { counted, decimal, percent, range } from "../format.js";
import { goTo, ROW_KEYS, useKeys } from "../keys.js";
import { Card, Notice, Table, Waiting } from "../parts/basics.js";
import { LineChart, type Series } from "../parts/line-chart.js";
import { Cautions } from "../parts/run-header.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

export function CurvePage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("curve", params);
  useKeys({ ...ROW_KEYS, u: () => goTo(link("runs")) });
  if (!answer) return <Waiting error={error} />;
  const { points } = answer;
  const analyses = points.map(({ analysis }) => analysis);
  const series: Series[] = [
    { name: "floor of the reward", kind: "floor", values: analyses.map(({ floor }) => floor?.reward.mean) },
    { name: "dense", kind: "dense", values: analyses.map(({ mean_dense }) => mean_dense) },
    { name: "reward", kind: "reward", values: analyses.map(({ mean_reward }) => mean_reward) },
  ];
  const taskSets = new Set(points.map(({ status }) => status.manifest.tasks?.fingerprint));
  return (
    <>
      <h1>{counted(points.length, "checkpoint")}</h1>
      <Notice>{error}</Notice>
      <Notice>
        {taskSets.size > 1 && "These runs played different tasks, so the curve shows that difference too."}
      </Notice>
      {points.map(({ status, analysis }) => (
        <Cautions status={status} analysis={analysis} isNamed />
      ))}
      <Card title="Score by checkpoint">
        <LineChart title="Score by checkpoint" ticks={points.map((_, index) => String(index + 1))} series={series} />
      </Card>
      <div class="card flush">
        <Table columns={[">#", "Run", ">Exact", ">Reward", ">95% interval?", ">Floor", ">Dense?"]}>
          {points.map(({ status, analysis }, index) => (
            <tr class="opens">
              <td class="number">{index + 1}</td>
              <th scope="row">
                <a class="row-link" href={link("overview", { run: status.name })}>
                  {status.name}
                </a>
              </th>
              <td class="number">{percent(analysis.exact_rate)}</td>
              <td class="number">{decimal(analysis.mean_reward)}</td>
              <td class="number note extra">{range(analysis.reward_interval, decimal)}</td>
              <td class="number">{decimal(analysis.floor?.reward.mean)}</td>
              <td class="number extra">{decimal(analysis.mean_dense)}</td>
            </tr>
          ))}
        </Table>
      </div>
    </>
  );
}
