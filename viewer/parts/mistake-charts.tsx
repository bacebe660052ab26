import type { Analysis } from "../../src/report/analysis.js";
import type { Glossary } from "../../src/report/glossary.js";
import { type MistakeCount, worstRule } from "../../src/report/mistakes.js";
import type { RunStatus } from "../../src/view/api.js";
import { UNEXPLAINED } from "../../src/view/filters.js";
import { percent, whole } from "../format.js";
import { link } from "../route.js";
import { type Bar, BarChart, RateBar } from "./bars.js";
import { Card, Table } from "./basics.js";
import { Term } from "./terms.js";

const MOST_BARS = 10;
const NEGLIGIBLE_SHARE = 0.01;

interface Props {
  readonly run: string;
  readonly analysis: Analysis;
}

/** Failures are diagnosed first, so rates from a part would mislead. A live run is always a little behind. */
export const isDiagnosisPending = ({ loading, undiagnosed }: RunStatus, { scored }: Analysis): boolean =>
  loading || undiagnosed > scored * NEGLIGIBLE_SHARE;

export function MistakeLabel({ mistake }: { mistake: Pick<MistakeCount, "rule" | "description"> }) {
  return (
    <>
      <span class="rule">{mistake.rule}</span> <span>{mistake.description}</span>
    </>
  );
}

export function MistakesCard({ run, analysis, isPending }: Props & { isPending: boolean }) {
  const { mistakes, unexplained, parse_failed, undiagnosed = 0, lookalikes = [] } = analysis;
  const lacksDiagnosis = undiagnosed > 0 || lookalikes.length > 0;
  const whyEmpty = lacksDiagnosis ? "There is no diagnosis: see the notice above." : "None found.";
  const others: Bar[] = [
    { label: "No known mistake fits", count: unexplained, href: link("rollouts", { run, mistake: UNEXPLAINED }) },
    { label: "Unreadable reply", count: parse_failed, href: link("rollouts", { run, verdict: "unreadable" }) },
  ];
  const bars = [
    ...mistakes.slice(0, MOST_BARS).map((mistake) => ({
      ...mistake,
      label: <MistakeLabel mistake={mistake} />,
      title: `${mistake.name}: ${mistake.description}`,
      href: link("rollouts", { run, mistake: mistake.name }),
    })),
    ...others.filter(({ count }) => count > 0).map((bar) => ({ ...bar, isMuted: true })),
  ];
  const worst = worstRule(analysis);
  const footnotes = [
    mistakes.length > MOST_BARS && `The ${MOST_BARS} commonest of ${mistakes.length}.`,
    mistakes.some(({ possible }) => possible > 0) && "Hatched: one of several mistakes that give the same answer.",
  ].filter(Boolean);
  return (
    <Card
      title={analysis.episodes ? "Root causes" : "Mistakes"}
      note={
        isPending
          ? "So far"
          : worst && (
              <span>
                Most often wrong: <b>{worst.rule}</b>
              </span>
            )
      }
    >
      {bars.length > 0 ? <BarChart bars={bars} /> : <p class="empty">{isPending ? "Diagnosing…" : whyEmpty}</p>}
      {footnotes.length > 0 && <p class="note">{footnotes.join(" ")}</p>}
    </Card>
  );
}

export function FirstWrongFieldCard({ run, analysis: { first_wrong_fields } }: Props) {
  if (first_wrong_fields.length === 0) return null;
  const bars = first_wrong_fields.slice(0, MOST_BARS).map(({ field, count }) => ({
    label: <code>{field}</code>,
    count,
    href: link("rollouts", { run, field }),
  }));
  return (
    <Card title="Where answers first go wrong">
      <BarChart bars={bars} />
    </Card>
  );
}

export function RulesCard({ run, analysis: { rules }, glossary }: Props & { glossary: Glossary }) {
  if (rules.length === 0) return null;
  return (
    <Card title="Rules" note="Exact rate on the tasks that test each rule">
      <Table columns={["Rule", ">Broken", ">Tested in", ">Exact", "?"]}>
        {rules.map(({ rule, count, possible, scored, exact_rate, exact_interval }) => (
          <tr>
            <th scope="row">
              <Term
                glossary={glossary}
                kind="rule"
                value={rule}
                href={count + possible > 0 ? link("rollouts", { run, rule }) : undefined}
              />
            </th>
            <td class="number">
              {whole(count)}
              {possible > 0 && <span class="note"> +{whole(possible)}</span>}
            </td>
            <td class="number">{whole(scored)}</td>
            <td class="number">{percent(exact_rate)}</td>
            <td class="chart narrow extra">
              <RateBar rate={exact_rate} interval={exact_interval} />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
