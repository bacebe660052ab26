/** Where an engine's mistakes start. */
import type { Case, EngineWork, Explanation, FieldComparison, Mistake, Value } from "../../kit/index.js";
import { type Line, linesOf } from "../../tax/catalogue/index.js";
import { publishedScope } from "./scope.js";
import type { TaskSpec } from "./task-id.js";

const EXAMPLES_OF_A_MISTAKE = 3;
const CAUSES_IN_SUMMARY = 3;

/** The wrong lines whose graded inputs are all right. An input that is not graded stands for its own inputs. */
export function rootCauses(lines: readonly Line[], key: Case["key"], wrong: Readonly<Record<string, unknown>>): Line[] {
  const inputs = new Map(lines.map(({ id, dependsOn }) => [id, dependsOn]));
  const hasWrongInput = (line: string): boolean =>
    (inputs.get(line) ?? []).some((input) => (input in key ? input in wrong : hasWrongInput(input)));
  return lines.filter(({ id }) => id in wrong && !hasWrongInput(id));
}

interface Cause {
  readonly packet: Case;
  readonly line: Line;
  readonly answer: Value | null;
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

const returns = (count: number): string => `${count} return${count === 1 ? "" : "s"}`;

function summarize(causes: readonly Cause[]): string {
  if (causes.length === 0) return "correct";
  const worst = grouped(causes, ({ line }) => line.id).slice(0, CAUSES_IN_SUMMARY);
  return `most mistakes start at ${worst.map((group) => `${group[0].line.id} (${returns(group.length)})`).join(", ")}`;
}

export function explain(
  { address, heldOut }: { readonly address: TaskSpec; readonly heldOut: readonly Case[] },
  work: EngineWork,
): Partial<Explanation> {
  const lines = linesOf(publishedScope(address));
  const rules = lines.map((line) => line.id).filter((line) => heldOut.some(({ key }) => line in key));
  if (!work.hasAnswers) return { rules };
  const causes = heldOut.flatMap((packet) => {
    const wrong = work.wrong[packet.id] ?? {};
    return rootCauses(lines, packet.key, wrong).map((line) => ({ packet, line, answer: wrong[line.id] ?? null }));
  });
  const byChapter = grouped(causes, ({ packet, line }) => `${packet.group} ${line.id}`);
  return {
    summary: summarize(causes),
    rules,
    mistakes: byChapter.map(mistakeOf),
    fields: byChapter.flatMap((group) => group.slice(0, EXAMPLES_OF_A_MISTAKE)).map(compared),
  };
}
