import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Selection } from "../../src/core/environment.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { jsonLines } from "./cli.js";

/** A finished proration-bench run of a built-in policy. */
export async function playRun(out: string, policy: string, selection: Selection = { num_tasks: 12 }, repeats = 1) {
  await evaluate({ environment: await loadEnvironment("proration-bench"), policy, selection, repeats, out });
  return out;
}

export const logOf = (folder: string) => join(folder, "rollouts.jsonl");

export const readLog = (folder: string) => jsonLines(readFileSync(logOf(folder), "utf8"));

export function editLog(folder: string, edit: (rollouts: ReturnType<typeof readLog>) => void) {
  const rollouts = readLog(folder);
  edit(rollouts);
  writeFileSync(logOf(folder), rollouts.map((rollout) => `${JSON.stringify(rollout)}\n`).join(""));
}
