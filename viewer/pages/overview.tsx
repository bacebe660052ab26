import type { Analysis } from "../../src/report/analysis.js";
import type { BestCheap } from "../../src/report/floor.js";
import { axisTitle, breakdownsOf, type Glossary, headlineRates, nounsOf } from "../../src/report/glossary.js";
import type { Params, RunStatus } from "../../src/view/api.js";
import { capitalised, compact, counted, decimal, percent, range, signed, whole } from "../format.js";
import { goTo, useKeys } from "../keys.js";
import { RateBar } from "../parts/bars.js";
import { Card, Figure, Table, Waiting } from "../parts/basics.js";
import { EffortCards, FindingCountsCard, GroupsCard } from "../parts/episode-charts.js";
import { HeatMap } from "../parts/heat-map.js";
import { FirstWrongFieldCard, isDiagnosisPending, MistakesCard, RulesCard } from "../parts/mistake-charts.js";
import { RewardCurve } from "../parts/reward-curve.js";
import { RunHeader } from "../parts/run-header.js";
import { Term } from "../parts/terms.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

function FloorNote({ best, format }: { best?: BestCheap; format: typeof decimal }) {
  if (!best) return null;
  return (
    <div>
      floor {format(best.mean)} {best.mean > 0 && `(${best.policy})`}
    </div>
  );
}

function Figures({ analysis, glossary }: { analysis: Analysis; glossary: Glossary }) {
  const { equal_rewards, equal_dense, output_tokens, episodes, floor } = analysis;
  return (
    <dl class="figures">
      <Figure label="Exact" value={percent(analysis.exact_rate)}>
        95% interval {range(analysis.exact_interval, percent)} <FloorNote best={floor?.exact} format={percent} />
      </Figure>
      <Figure label="Mean reward" value={decimal(analysis.mean_reward)}>
        {range(analysis.reward_interval, decimal)} <FloorNote best={floor?.reward} format={decimal} />
      </Figure>
      <Figure label="Mean dense" value={decimal(analysis.mean_dense)}>
        {range(analysis.dense_interval, decimal)} <FloorNote best={floor?.dense} format={decimal} />
      </Figure>
      {headlineRates(analysis, glossary).map(([title, rate]) => (
        <Figure label={capitalised(title)} value={percent(rate)} />
      ))}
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
          <div>{percent(equal_dense?.share)} with equal dense</div>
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

function Breakdown({ status, analysis, label }: { status: RunStatus; analysis: Analysis; label: string }) {
  const groups = analysis.by[label] ?? {};
  const floors = analysis.floor ? analysis.floor_by?.[label] : undefined;
  const faults = FAULTS.filter(([, key]) => Object.values(groups).some((scores) => scores[key] > 0));
  return (
    <Card title={`By ${axisTitle(status.glossary, label).toLowerCase()}`}>
      <Table
        columns={[
          "",
          ">Scored",
          ...faults.map(([title]) => `>${title}?`),
          ">Reward",
          ...(floors ? [">Floor?"] : []),
          ">Exact",
          "?",
        ]}
      >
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
            {floors && <td class="number note extra">{decimal(floors[value]?.reward?.mean)}</td>}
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

export function OverviewPage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("overview", params);
  useKeys({ u: () => goTo(link("runs")) });
  if (!answer) return <Waiting error={error} />;
  const { status, analysis } = answer;
  const { episodes } = analysis;
  const run = status.name;
  const isPending = isDiagnosisPending(status, analysis);
  const { glossary } = status;
  const gridAxes = analysis.grid_axes ?? [];
  const gridTitle = gridAxes.map((axis) => axisTitle(glossary, axis).toLowerCase()).join(" by ");
  return (
    <>
      <RunHeader status={status} analysis={analysis} page="overview" error={error} />
      <Figures analysis={analysis} glossary={glossary} />
      {episodes?.steps[0] && (
        <Card
          title="Reward by step"
          note={`Share of ${nounsOf(glossary).field}s right, over ${counted(episodes.count, "episode")}; regressions in red`}
        >
          <RewardCurve steps={episodes.steps} />
        </Card>
      )}
      <div class="columns">
        {analysis.grid.length > 0 && (
          <Card title={capitalised(gridTitle)} note="Percent exact, and rollouts">
            <HeatMap run={run} axes={gridAxes} cells={analysis.grid} glossary={glossary} />
          </Card>
        )}
        {episodes && <GroupsCard episodes={episodes} glossary={glossary} />}
        {episodes?.findings?.[0] ? (
          <FindingCountsCard episodes={episodes} />
        ) : (
          <MistakesCard run={run} analysis={analysis} isPending={isPending} />
        )}
        {episodes && <EffortCards episodes={episodes} />}
      </div>
      <div class="flow">
        {breakdownsOf(glossary, analysis.by).map(([label]) => (
          <Breakdown status={status} analysis={analysis} label={label} />
        ))}
        <Repeats analysis={analysis} />
        <FirstWrongFieldCard run={run} analysis={analysis} />
        {!episodes && !isPending && <RulesCard run={run} analysis={analysis} glossary={status.glossary} />}
        <Settings status={status} />
      </div>
    </>
  );
}
