/** Where an engine's mistakes start. */

import type { Outcome } from "../../core/environment.js";
import type { Explanation, FieldComparison, Mistake } from "../../core/explanation.js";
import { type Case, type EpisodeDetails, gradeCompletion, readDetails } from "../../kit/workbench/index.js";
import { type Line, linesOf } from "../../tax/catalogue/index.js";
import { assignmentOf } from "./assignment.js";
import { DEFAULT_SCOPE } from "./scope.js";

const EXAMPLES_OF_A_MISTAKE = 3;
const CAUSES_IN_SUMMARY = 3;

const INPUTS = new Map<string, readonly string[]>(linesOf(DEFAULT_SCOPE).map(({ id, dependsOn }) => [id, dependsOn]));

/** The wrong lines whose graded inputs are all right. An input that is not graded stands for its own inputs. */
export function rootCauses(key: Case["key"], wrong: Readonly<Record<string, unknown>>): Line[] {
  const hasWrongInput = (line: string): boolean =>
    (INPUTS.get(line) ?? []).some((input) => (input in key ? input in wrong : hasWrongInput(input)));
  return linesOf(DEFAULT_SCOPE).filter(({ id }) => id in wrong && !hasWrongInput(id));
}

interface Cause {
  readonly packet: Case;
  readonly line: Line;
  readonly answer: number | null;
}

/** The largest group first. */
function grouped(causes: readonly Cause[], placeOf: (cause: Cause) => string): [Cause, ...Cause[]][] {
  const groups = new Map<string, [Cause, ...Cause[]]>();
  for (const cause of causes) {
    const group = groups.get(placeOf(cause));
    if (group) group.push(cause);
    else groups.set(placeOf(cause), [cause]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function mistakeOf(group: readonly [Cause, ...Cause[]]): Mistake {
  const [{ packet, line }] = group;
  return { name: line.id, description: line.label, rule: line.id, group: packet.group, count: group.length };
}

const compared = ({ packet, line, answer }: Cause): FieldComparison => ({
  path: `${packet.id} ${line.id}`,
  answer: answer === null ? null : String(answer),
  key: String(packet.key[line.id]),
});

function summarize({ steps }: EpisodeDetails, causes: readonly Cause[]): string {
  if (steps.length === 0) return "no engine was graded";
  if (causes.length === 0) return "correct";
  const worst = grouped(causes, ({ line }) => line.id).slice(0, CAUSES_IN_SUMMARY);
  return `most mistakes start at ${worst.map((group) => `${group[0].line.id} (${group.length} returns)`).join(", ")}`;
}

const NOTHING_GRADED = { format: 1, steps: [], trials: 0, whole: { correct: 0, total: 0 }, wrong: {} };

/** Without the episode's own record, the completion is graded again. */
export async function explain(id: string, work: Pick<Outcome, "completion" | "details">): Promise<Explanation> {
  const assignment = await assignmentOf(id);
  const regrade = async (completion: string | null) =>
    completion === null ? NOTHING_GRADED : (await gradeCompletion(assignment, completion, { sealed: true })).details;
  const details = readDetails(work.details ?? (await regrade(work.completion)));
  const graded = details.steps.length > 0 ? assignment.heldOut : [];
  const causes = graded.flatMap((packet) => {
    const wrong = details.wrong[packet.id] ?? {};
    return rootCauses(packet.key, wrong).map((line) => ({ packet, line, answer: wrong[line.id] ?? null }));
  });
  const byChapter = grouped(causes, ({ packet, line }) => `${packet.group} ${line.id}`);
  return {
    summary: summarize(details, causes),
    rules: linesOf(DEFAULT_SCOPE)
      .map((line) => line.id)
      .filter((line) => assignment.heldOut.some(({ key }) => line in key)),
    mistakes: byChapter.map(mistakeOf),
    fields: byChapter.flatMap((group) => group.slice(0, EXAMPLES_OF_A_MISTAKE)).map(compared),
    steps: details.steps,
    ...(details.sealed && { sealed: { score: details.sealed.score, gap: details.sealed.gap } }),
  };
}
