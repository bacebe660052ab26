import type { Finding } from "../../src/core/explanation.js";
import type { Episodes } from "../../src/report/episodes.js";
import { type Glossary, nounsOf } from "../../src/report/glossary.js";
import { capitalised, compact, percent, whole } from "../format.js";
import { Card, Table } from "./basics.js";
import { LineChart } from "./line-chart.js";

const STATUS_TONES = { found: "exact", half_found: "unreadable", missed: "wrong" } as const;
const WORST_FIRST = ["missed", "half_found", "found"];

export function GroupsCard({ episodes, glossary }: { episodes: Episodes; glossary: Glossary }) {
  if (episodes.count === 0) return null;
  const { group, field } = nounsOf(glossary);
  const hasCauses = episodes.chapters.some(({ root_causes }) => root_causes.length > 0);
  return (
    <Card title={`${capitalised(group)}s`} note={hasCauses && "Root causes are wrong although their inputs are right"}>
      <Table columns={[capitalised(group), `>${capitalised(field)}s right`, ...(hasCauses ? ["Root causes"] : [])]}>
        {episodes.chapters.map(({ chapter, correct, total, root_causes }) => (
          <tr>
            <th scope="row">{chapter}</th>
            <td class="number">{percent(correct / total)}</td>
            {hasCauses && (
              <td>
                <span class="chips">
                  {root_causes.slice(0, 2).map(({ rule, count }) => (
                    <span class="chip">
                      <b>{rule}</b> ×{whole(count)}
                    </span>
                  ))}
                </span>
              </td>
            )}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function EffortCards({ episodes: { effort } }: { episodes: Episodes }) {
  return Object.entries(effort ?? {}).map(([cost, curve]) => {
    if (curve.length < 2) return null;
    const title = `Score against ${cost}`;
    const series = { name: "mean score", kind: "reward", values: curve.map(({ score }) => score) } as const;
    return (
      <Card title={title} note={`The mean, had each episode stopped after so many ${cost}`}>
        <LineChart title={title} ticks={curve.map(({ spent }) => compact(spent))} series={[series]} />
      </Card>
    );
  });
}

export function FindingCountsCard({ episodes: { findings = [] } }: { episodes: Episodes }) {
  if (findings.length === 0) return null;
  return (
    <Card title="What was hidden" note="By kind, most often missed first">
      <Table columns={["Kind", ">Found", ">Half found", ">Missed"]} isLong>
        {findings.map(({ kind, found, half_found, missed }) => (
          <tr>
            <th scope="row">{kind}</th>
            {[found, half_found, missed].map((count) => (
              <td class="number">{whole(count)}</td>
            ))}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function FindingsCard({ findings }: { findings: readonly Finding[] }) {
  const sorted = findings.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  return (
    <Card title="What was hidden" note="Judged where nothing else bears on the result">
      <Table columns={["Status", "What", ">Right"]} isLong>
        {sorted.map(({ kind, description, status, evidence, example }) => (
          <tr>
            <td>
              <span class={`badge ${STATUS_TONES[status]}`}>{status.replace("_", " ")}</span>
            </td>
            <td>
              <b>{kind}</b> {description}
              {example && (
                <div class="note">
                  {example.path}: answered {example.answer ?? "nothing"}, and the key is {example.key}
                </div>
              )}
            </td>
            <td class="number">
              {whole(evidence.correct)} of {whole(evidence.total)}
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
