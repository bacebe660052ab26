/** What can be said of an episode without knowing its domain. */
import type { Explanation, FieldComparison } from "../../core/explanation.js";
import type { Case, Rules } from "./assignment.js";
import type { EngineWork } from "./definition.js";
import type { EpisodeDetails } from "./details.js";
import { markBaseline, wrongAtomsOf } from "./grading/marks.js";
import { counted } from "./grading/scoreboard.js";

const EXAMPLES_OF_A_FIELD = 3;

export function workOf({ keyType }: Rules, heldOut: readonly Case[], details?: EpisodeDetails): EngineWork {
  if (details?.steps.length) return { wasGraded: true, wrong: details.wrong, sealedWrong: details.sealed?.wrong };
  return { wasGraded: false, wrong: wrongAtomsOf(markBaseline(heldOut, keyType)), sealedWrong: undefined };
}

/** A wrong field is not known to be a cause, so this names no mistake. */
export function explainByAtoms(
  { nouns }: Rules,
  heldOut: readonly Case[],
  { wasGraded, wrong }: EngineWork,
  details?: EpisodeDetails,
): Explanation {
  const byField = new Map<string, FieldComparison[]>();
  for (const { id, key } of wasGraded ? heldOut : []) {
    for (const [field, answer] of Object.entries(wrong[id] ?? {})) {
      const rows = byField.get(field) ?? [];
      rows.push({ path: `${id} ${field}`, answer: answer === null ? null : String(answer), key: String(key[field]) });
      byField.set(field, rows);
    }
  }
  const worstFirst = [...byField].sort(([, a], [, b]) => b.length - a.length);
  const [worst] = worstFirst;
  const verdict = worst ? `most often wrong: ${worst[0]} (${counted(worst[1].length, nouns.case)})` : "correct";
  return {
    summary: wasGraded ? verdict : "no engine was graded",
    rules: [],
    mistakes: [],
    fields: worstFirst.flatMap(([, rows]) => rows.slice(0, EXAMPLES_OF_A_FIELD)),
    steps: details?.steps ?? [],
    ...(details?.sealed && { sealed: { score: details.sealed.score, gap: details.sealed.gap } }),
  };
}
