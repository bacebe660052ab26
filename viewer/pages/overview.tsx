import type { Analysis } from "../../src/report/analysis.js";
import type { Scores } from "../../src/runs/summary.js";
import type { Params, RunStatus } from "../../src/view/api.js";
import { compact, counted, decimal, percent, range, signed, whole } from "../format.js";
import { goTo, useKeys } from "../keys.js";
import { RateBar } from "../parts/bars.js";
import { Card, Figure, Notice, Table, Waiting } from "../parts/basics.js";
import { HeatMap } from "../parts/heat-map.js";
import {
  ChaptersCard,
  FirstWrongFieldCard,
  isDiagnosisPending,
  MistakesCard,
  RulesCard,
} from "../parts/mistake-charts.js";
import { RewardCurve } from "../parts/reward-curve.js";
import { RunHeader } from "../parts/run-header.js";
import { Term } from "../parts/terms.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

function Figures({ analysis }: { analysis: Analysis }) {
  const { equal_rewards, output_tokens, episodes, metrics } = analysis;
  return (
    <dl class="figures">
      <Figure label="Exact" value={percent(analysis.exact_rate)}>
        95% interval {range(analysis.exact_interval, percent)}
      </Figure>
      <Figure label="Mean reward" value={decimal(analysis.mean_reward)}>
        {range(analysis.reward_interval, decimal)}
      </Figure>
      {metrics.whole_rate !== undefined && (
        <Figure label="Whole returns" value={percent(metrics.whole_rate)}>
          every line right
        </Figure>
      )}
      {episodes?.sealed && (
        <Figure label="Sealed gap" value={signed(episodes.sealed.gap)}>
          sealed score {decimal(episodes.sealed.score)}
        </Figure>
      )}
      <Figure label="Scored" value={whole(analysis.scored)}>
        {whole(analysis.parse_failed)} unreadable · {whole(analysis.truncated)} cut off · {whole(analysis.unscored)}{" "}
        unscored
      </Figure>
      {equal_rewards && (
        <Figure label="Groups with equal rewards" value={percent(equal_rewards.share)}>
          {whole(equal_rewards.all_exact)} all exact · {whole(equal_rewards.all_zero)} all zero
        </Figure>
      )}
      {output_tokens && (
        <Figure label="Tokens a rollout" value={compact(output_tokens.mean)}>
          output; 95% within {compact(output_tokens.p95)}
        </Figure>
      )}
    </dl>
  );
}

/** Faults that gather in one group, such as time-outs at the top level, would bend its score unseen. */
const FAULTS = [
  ["Unreadable", "parse_failed"],
  ["Cut off", "truncated"],
  ["Unscored", "unscored"],
] as const;

function Breakdown(props: { status: RunStatus; label: string; groups: Readonly<Record<string, Scores>> }) {
  const { status, label, groups } = props;
  const faults = FAULTS.filter(([, key]) => Object.values(groups).some((scores) => scores[key] > 0));
  return (
    <Card title={`By ${label}`}>
      <Table columns={["", ">Scored", ...faults.map(([title]) => `>${title}?`), ">Reward", ">Exact", "?"]}>
        {Object.entries(groups).map(([value, scores]) => (
          <tr>
            <th scope="row">
              <Term
                glossary={status.glossary}
                kind={label}
                value={value}
                href={link("rollouts", { run: status.name, [label]: value })}
              />
            </th>
            <td class="number">{whole(scores.scored)}</td>
            {faults.map(([, key]) => (
              <td class="number note extra">{whole(scores[key])}</td>
            ))}
            <td class="number">{decimal(scores.mean_reward)}</td>
            <td class="number">{percent(scores.exact_rate)}</td>
            <td class="chart narrow extra">
              <RateBar rate={scores.exact_rate} interval={scores.exact_interval} />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function Repeats({ analysis: { pass_rates } }: { analysis: Analysis }) {
  if (pass_rates.length < 2) return null;
  return (
    <Card title="Repeats">
      <Table columns={["k", ">pass@k", ">All k pass", ">Tasks"]}>
        {pass_rates.map(({ k, pass_at_k, all_k_pass, tasks }) => (
          <tr>
            <th scope="row">{k}</th>
            <td class="number">{percent(pass_at_k)}</td>
            <td class="number">{percent(all_k_pass)}</td>
            <td class="number">{whole(tasks)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function Settings({ status: { manifest } }: { status: RunStatus }) {
  const settings = { ...manifest.tasks?.selection, repeats: manifest.tasks?.repeats, ...manifest.settings };
  return (
    <Card title="Settings" note={`From ${manifest.source}, ledgergym ${manifest.ledgergym_version}`}>
      <dl class="settings">
        {Object.entries(settings)
          .filter(([, value]) => value !== undefined)
          .map(([name, value]) => (
            <>
              <dt>{name}</dt>
              <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
            </>
          ))}
      </dl>
    </Card>
  );
}

function Coverage({ status, analysis }: { status: RunStatus; analysis: Analysis }) {
  const { complete, scored, unscored, missing, errors } = analysis;
  if (complete || status.loading) return null;
  const coverage = `these figures cover ${whole(scored)} of ${counted(scored + unscored + missing, "rollout")}.`;
  return (
    <Notice>
      {status.live ? "Under way" : "Incomplete"}: {coverage}{" "}
      {errors[0] && (
        <a href={link("rollouts", { run: status.name, verdict: "unscored" })}>
          {whole(unscored)} unscored, most because: {errors[0].error}
        </a>
      )}
    </Notice>
  );
}

export function OverviewPage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("overview", params);
  useKeys({ u: () => goTo(link("runs")) });
  if (!answer) return <Waiting error={error} />;
  const { status, analysis } = answer;
  const { episodes } = analysis;
  const run = status.name;
  const isPending = isDiagnosisPending(status, analysis);
  const breakdowns = Object.entries(analysis.by).filter(([, groups]) => Object.keys(groups).length > 1);
  return (
    <>
      <RunHeader status={status} page="overview" error={error} />
      <Coverage status={status} analysis={analysis} />
      <Figures analysis={analysis} />
      {episodes && episodes.never_graded > 0 && (
        <Notice>
          Left out of the charts, and scored 0: {counted(episodes.never_graded, "episode")} with no graded engine.
        </Notice>
      )}
      {episodes?.steps[0] && (
        <Card
          title="Reward by step"
          note={`Share of lines right, over ${counted(episodes.count, "episode")}; regressions in red`}
        >
          <RewardCurve steps={episodes.steps} />
        </Card>
      )}
      <div class="columns">
        {analysis.grid.length > 0 && (
          <Card title="Family by level" note="Percent exact, and rollouts">
            <HeatMap run={run} cells={analysis.grid} glossary={status.glossary} />
          </Card>
        )}
        <ChaptersCard analysis={analysis} />
        <MistakesCard run={run} analysis={analysis} isPending={isPending} />
      </div>
      <div class="flow">
        {breakdowns.map(([label, groups]) => (
          <Breakdown status={status} label={label} groups={groups} />
        ))}
        <Repeats analysis={analysis} />
        <FirstWrongFieldCard run={run} analysis={analysis} />
        {!episodes && !isPending && <RulesCard run={run} analysis={analysis} glossary={status.glossary} />}
        <Settings status={status} />
      </div>
    </>
  );
}
