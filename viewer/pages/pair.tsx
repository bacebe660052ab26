import type { Answers, Params } from "../../src/view/api.js";
import { goTo, rememberRow, useKeys } from "../keys.js";
import { AnswerBesideKey } from "../parts/answer-beside-key.js";
import { Card, Notice, Waiting } from "../parts/basics.js";
import { Transcript } from "../parts/transcript.js";
import { VerdictCard } from "../parts/verdict-card.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

function Side({ side: { status, digest, text, repeats } }: { side: Answers["pair"]["sides"][number] }) {
  const explanation = typeof text === "string" ? null : text.explanation;
  const isEpisode = explanation?.steps !== undefined;
  return (
    <div class="stack">
      <h2>
        <a href={link("rollouts", { run: status.name, search: digest.id })}>{status.name}</a>{" "}
        {repeats > 1 && <span class="note">the first of {repeats} rollouts</span>}
      </h2>
      <VerdictCard digest={digest} explanation={explanation} />
      {explanation?.fields?.[0] && (
        <AnswerBesideKey fields={explanation.fields} firstWrong={explanation.first_wrong_field} isSample={isEpisode} />
      )}
      {typeof text === "string" ? (
        <Notice>{text}</Notice>
      ) : (
        <Card title="Transcript">
          <Transcript messages={text.transcript} isLong />
        </Card>
      )}
    </div>
  );
}

/** Two runs' answers to one task. */
export function PairPage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("pair", params);
  const comparison = link("compare", { ...params, id: undefined });
  rememberRow(params.id ?? "");
  useKeys({ u: () => goTo(comparison) });
  if (!answer) return <Waiting error={error} />;
  return (
    <>
      <div class="heading">
        <h1 class="id">{params.id}</h1>
        <a class="button" href={comparison}>
          Back to the comparison
        </a>
      </div>
      <Notice>{error}</Notice>
      <div class="columns">
        {answer.sides.map((side) => (
          <Side key={`${side.status.name}/${side.digest.id}`} side={side} />
        ))}
      </div>
    </>
  );
}
