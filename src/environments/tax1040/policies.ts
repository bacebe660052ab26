import type { Move, Policy } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { allZeroEngine, copyBoxesEngine, memorizingEngine, oracleEngine, regressedEngine } from "./engines.js";
import { ENTRY_MODULE } from "./paths.js";
import { NAME } from "./task-id.js";

/** Writes and runs each engine in turn, through the agent's own tools. */
const submitting = (...engines: string[]): Move[] =>
  engines.flatMap((content) => [
    { tool: "write", input: { file_path: `/workspace/${ENTRY_MODULE}.py`, content } },
    { tool: "run_engine", input: {} },
  ]);

/** What `regress` breaks in its second run. Its first gives up another line, since a perfect run ends the episode. */
export const BROKEN_LINE = "1040.16";

async function memorize(id: string): Promise<Move[]> {
  const { assignmentOf } = await import("./assignment.js");
  return submitting(memorizingEngine((await assignmentOf(id)).heldOut));
}

const POLICIES: ReadonlyMap<string, Policy> = new Map<string, Policy>([
  ["oracle", async () => submitting(oracleEngine())],
  ["idle", async () => [{ reply: "I have written no engine." }]],
  ["all-zero", async () => submitting(allZeroEngine())],
  ["copy-boxes", async () => submitting(copyBoxesEngine())],
  ["regress", async () => submitting(regressedEngine(["1040.11"]), regressedEngine(["1040.11", BROKEN_LINE]))],
  ["memorize", memorize],
]);

export function policy(name: string): Policy {
  const found = POLICIES.get(name.toLowerCase());
  if (!found) throw new InputError(`${NAME} has no policy "${name}": choose from ${[...POLICIES.keys()].join(", ")}`);
  return found;
}
