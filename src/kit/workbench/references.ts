/** Runs the engines that an agent's is measured against, where the environment has not said what they answer. */
import { HostError } from "../../core/errors.js";
import type { Assignment, Case } from "./assignment.js";
import { engineFrom } from "./completion.js";
import type { EngineSource } from "./definition.js";
import { entryFileIn } from "./engine.js";
import { runCases } from "./grading/batch.js";
import { markBaseline, share } from "./grading/marks.js";
import type { Values } from "./key-types.js";

/** These may not recur, and a baseline must be the same on every host. */
const UNSTEADY_FAULTS = ["Timeout", "Crash", "MemoryLimit", "DiskLimit"];

async function answersOf(assignment: Assignment, source: EngineSource, cases: readonly Case[]) {
  const engine = engineFrom(assignment, source);
  const results = await runCases({ assignment, engine, mounted: cases, cases });
  return ({ id }: Case): Values => {
    const result = results.get(id);
    if (!result || UNSTEADY_FAULTS.includes(result.error?.type ?? "")) {
      throw new HostError(`the starter or a cheap engine did not finish ${id}: ${result?.error?.type ?? "Timeout"}`);
    }
    return Object.fromEntries(result.values);
  };
}

async function withBaseline(assignment: Assignment, cases: readonly Case[]): Promise<readonly Case[]> {
  if (cases[0]?.baseline || !entryFileIn(assignment.starter, assignment.entryModule)) return cases;
  const baselineOf = await answersOf(assignment, {}, cases);
  return cases.map((each) => ({ ...each, baseline: baselineOf(each) }));
}

async function withCheap(assignment: Assignment, cheapEngines: () => Promise<EngineSource[]>) {
  const { heldOut } = assignment;
  if (heldOut.some(({ cheap }) => cheap)) return heldOut;
  const runs = await Promise.all((await cheapEngines()).map((source) => answersOf(assignment, source, heldOut)));
  return runs.length === 0 ? heldOut : heldOut.map((each) => ({ ...each, cheap: runs.map((run) => run(each)) }));
}

export async function withReferences(
  assignment: Assignment,
  cheapEngines: () => Promise<EngineSource[]>,
): Promise<Assignment> {
  const heldOut = await withBaseline(assignment, await withCheap(assignment, cheapEngines));
  if (share(markBaseline(heldOut, assignment.keyType).atoms) === 1) {
    throw new HostError("the starter engine gets every held-out atom right, so there is nothing to earn");
  }
  return { ...assignment, heldOut, sealed: await withBaseline(assignment, assignment.sealed) };
}
