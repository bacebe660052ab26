import type { Explanation } from "../../src/core/explanation.js";
import type { Digest } from "../../src/report/digest.js";
import { countMistakes } from "../../src/report/mistakes.js";
import { PAGE_SIZE, type Params, type RolloutName, type RolloutText } from "../../src/view/api.js";
import { counted, whole } from "../format.js";
import { goTo, rememberRow, useKeys } from "../keys.js";
import { AnswerBesideKey } from "../parts/answer-beside-key.js";
import { Attachments } from "../parts/attachments.js";
import { BarChart } from "../parts/bars.js";
import { Card, Notice, Waiting } from "../parts/basics.js";
import { FindingsCard } from "../parts/episode-charts.js";
import { MistakeLabel } from "../parts/mistake-charts.js";
import { LinkButton } from "../parts/pager.js";
import { RewardCurve } from "../parts/reward-curve.js";
import { LabelChips } from "../parts/terms.js";
import { TimelineCard } from "../parts/timeline.js";
import { Transcript } from "../parts/transcript.js";
import { VerdictCard } from "../parts/verdict-card.js";
import { WorkedSolution } from "../parts/worked-solution.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

const MOST_ROOT_CAUSES = 15;

function RootCauses({ digest, explanation }: { digest: Digest; explanation: Explanation }) {
  const { mistakes } = countMistakes([{ ...digest, diagnosis: explanation }]);
  if (mistakes.length === 0) return null;
  const bars = mistakes.slice(0, MOST_ROOT_CAUSES).map((mistake) => ({
    count: mistake.count,
    label: <MistakeLabel mistake={mistake} />,
    title: Object.entries(mistake.groups)
      .map(([group, count]) => `${group}: ${count}`)
      .join("\n"),
  }));
  return (
    <Card title="Root causes" note="Wrong although their inputs are right">
      <BarChart bars={bars} />
    </Card>
  );
}

function Engine({ source, workspace }: { source: string; workspace?: string }) {
  const lines = source.trimEnd().split("\n");
  return (
    <Card title="Final engine" note={counted(lines.length, "line")}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard */}
      <section class="source" aria-label="Source code" tabIndex={0}>
        <pre class="line-numbers" aria-hidden="true">
          {lines.map((_, index) => index + 1).join("\n")}
        </pre>
        <pre>{source}</pre>
      </section>
      {workspace && <p class="note">The whole workspace is {workspace} in the run's folder.</p>}
    </Card>
  );
}

function Body({ digest, text }: { digest: Digest; text: RolloutText }) {
  const { explanation, transcript, completion, duration_ms } = text;
  const toolCalls = transcript.filter(({ role }) => role === "tool").length;
  const isEpisode = explanation ? explanation.steps !== undefined : toolCalls > 1;
  const parts = transcript.flatMap((message) => ("parts" in message && message.parts) || []);
  const costs = [
    toolCalls > 0 && counted(toolCalls, "tool call"),
    digest.tokens.output > 0 && `${whole(digest.tokens.input)} tokens in, ${whole(digest.tokens.output)} out`,
    `${(duration_ms / 1000).toFixed(1)} s`,
  ];
  return (
    <>
      <Notice>{text.problem && `No key or diagnosis: ${text.problem}`}</Notice>
      {explanation?.steps?.[0] && (
        <Card title="Reward by step" note="Share right after each graded run; regressions in red">
          <RewardCurve steps={explanation.steps} />
        </Card>
      )}
      <div class="columns">
        <div class="stack">
          {explanation && isEpisode && <RootCauses digest={digest} explanation={explanation} />}
          {explanation?.findings?.[0] && <FindingsCard findings={explanation.findings} />}
          {explanation?.fields?.[0] && (
            <AnswerBesideKey
              fields={explanation.fields}
              firstWrong={explanation.first_wrong_field}
              isSample={isEpisode}
            />
          )}
          {explanation?.timeline && <TimelineCard timeline={explanation.timeline} />}
          {explanation?.worked_solution && (
            <Card title="Worked solution">
              <WorkedSolution
                text={explanation.worked_solution}
                broken={explanation.mistakes.map(({ rule }) => rule)}
              />
            </Card>
          )}
        </div>
        <div class="stack">
          {parts.length > 0 && (
            <Card title="Pictures and files">
              <Attachments parts={parts} />
            </Card>
          )}
          <Card title="Transcript" note={costs.filter(Boolean).join(" · ")}>
            <Transcript messages={transcript} isLong={isEpisode} />
          </Card>
          {isEpisode && completion && <Engine source={completion} workspace={text.workspace} />}
        </div>
      </div>
    </>
  );
}

export function RolloutPage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("rollout", params);
  const to = (other?: RolloutName) =>
    other && link("rollout", { ...params, id: other.id, repeat: String(other.repeat) });
  const page = Math.ceil((answer?.position ?? 0) / PAGE_SIZE);
  const list = link("rollouts", {
    ...params,
    id: undefined,
    repeat: undefined,
    page: page > 1 ? String(page) : undefined,
  });
  rememberRow(`${params.id}/${params.repeat ?? 0}`);
  useKeys({ j: () => goTo(to(answer?.next)), k: () => goTo(to(answer?.previous)), u: () => goTo(list) });
  if (!answer) return <Waiting error={error} />;
  const { digest, text, position, matching } = answer;
  return (
    <>
      <div class="heading">
        <div>
          <h1 class="id">{digest.id}</h1>
          <LabelChips
            labels={{ player: answer.status.manifest.player, ...digest.labels, repeat: digest.repeat }}
            glossary={answer.status.glossary}
          />
        </div>
        <nav class="pager" aria-label="Rollouts">
          <a href={list}>{position > 0 ? `${whole(position)} of ${whole(matching)}` : "All rollouts"}</a>
          <LinkButton href={to(answer.previous)}>Previous</LinkButton>
          <LinkButton href={to(answer.next)}>Next</LinkButton>
        </nav>
      </div>
      <Notice>{error}</Notice>
      <VerdictCard digest={digest} explanation={typeof text === "string" ? null : text.explanation} />
      {typeof text === "string" ? (
        <Notice>{text}</Notice>
      ) : (
        <Body key={`${digest.id}/${digest.repeat}`} digest={digest} text={text} />
      )}
    </>
  );
}
