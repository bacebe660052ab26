import { useState } from "preact/hooks";
import { type Answers, RUN_SEPARATOR } from "../../src/view/api.js";
import { compact, counted, dateAndTime, decimal, percent, whole } from "../format.js";
import { goTo, ROW_KEYS, useKeys } from "../keys.js";
import { RateBar } from "../parts/bars.js";
import { Notice, Table, Waiting } from "../parts/basics.js";
import { Activity, describeRun } from "../parts/run-header.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

const COLUMNS = ["", "Run", "Tasks?", ">Exact", "?", ">Reward", ">Scored?", ">Tokens out?", ">Started?"];

function RunRow(props: { run: Answers["runs"]["runs"][number]; isPicked: boolean; onPick(): void }) {
  const { status, summary } = props.run;
  const isIncomplete = !summary.complete && !status.live && !status.loading;
  return (
    <tr class="opens">
      <td class="pick">
        <input type="checkbox" aria-label={`Compare ${status.name}`} checked={props.isPicked} onChange={props.onPick} />
      </td>
      <th scope="row">
        <a class="row-link" href={link("overview", { run: status.name })}>
          {summary.player}
        </a>{" "}
        <Activity status={status} />
        {isIncomplete && <span class="badge unreadable">incomplete</span>}
        {status.warnings.length > 0 && (
          <span class="badge unreadable">{counted(status.warnings.length, "warning")}</span>
        )}
        <div class="note">{status.name}</div>
      </th>
      <td class="extra">{describeRun(status)}</td>
      <td class="number">
        <b>{percent(summary.exact_rate)}</b>
      </td>
      <td class="chart narrow extra">
        <RateBar rate={summary.exact_rate} interval={summary.exact_interval} />
      </td>
      <td class="number">{decimal(summary.mean_reward)}</td>
      <td class="number extra">{whole(summary.scored)}</td>
      <td class="number extra">{summary.tokens.output > 0 ? compact(summary.tokens.output) : "-"}</td>
      <td class="number note extra">{dateAndTime(status.manifest.created_at)}</td>
    </tr>
  );
}

export function RunsPage() {
  const { answer, error } = useAnswer("runs", {});
  const [picked, setPicked] = useState<readonly string[]>([]);
  const [baseline, run] = picked;
  const comparison = picked.length === 2 ? link("compare", { baseline, run }) : undefined;
  const curve = picked.length >= 2 ? link("curve", { runs: picked.join(RUN_SEPARATOR) }) : undefined;
  useKeys({ ...ROW_KEYS, c: () => goTo(comparison ?? curve) });
  if (!answer) return <Waiting error={error} />;
  const pick = (name: string) =>
    setPicked(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]);
  return (
    <>
      <div class="heading">
        <div>
          <h1>Runs</h1>
          <p class="note">
            {counted(answer.runs.length, "run")}. To compare two, tick the baseline and then the other. For a curve,
            tick checkpoints in order.
          </p>
        </div>
        <div class="pager">
          <button type="button" disabled={!comparison} onClick={() => goTo(comparison)}>
            Compare
          </button>
          <button type="button" disabled={!curve} onClick={() => goTo(curve)}>
            Curve
          </button>
        </div>
      </div>
      {[error, ...answer.warnings].map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      <div class="card flush">
        {answer.runs.length === 0 ? (
          <p class="empty">
            No runs here yet. Try <code>ledgergym eval proration-bench --policy oracle</code>, and it will appear.
          </p>
        ) : (
          <Table columns={COLUMNS}>
            {answer.runs.map((listed) => {
              const { name } = listed.status;
              return <RunRow key={name} run={listed} isPicked={picked.includes(name)} onPick={() => pick(name)} />;
            })}
          </Table>
        )}
      </div>
    </>
  );
}
