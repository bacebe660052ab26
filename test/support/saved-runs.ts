import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Selection } from "../../src/core/environment.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { gradeRow } from "../../src/rows/grade.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { jsonLines, scratchFolder } from "./cli.js";

/** A finished proration-bench run of a built-in policy. */
export async function playRun(out: string, policy: string, selection: Selection = { num_tasks: 12 }, repeats = 1) {
  await evaluate({ environment: await loadEnvironment("proration-bench"), policy, selection, repeats, out });
  return out;
}

/** What `grade` prints for a built-in policy's replies. */
export async function gradedFile(policy: string, selection: Selection, { keepCompletion = true } = {}) {
  const environment = await loadEnvironment("proration-bench");
  const tasks = environment.select(selection);
  let text = "";
  for (let index = 0; index < tasks.size; index++) {
    const id = tasks.idAt(index);
    const [{ reply }] = await environment.policy(policy)(id);
    text += `${JSON.stringify(await gradeRow(environment, { id, completion: reply }, { keepCompletion }))}\n`;
  }
  const file = join(scratchFolder(), "graded.jsonl");
  writeFileSync(file, text);
  return file;
}

export const logOf = (folder: string) => join(folder, "rollouts.jsonl");

export const readLog = (folder: string) => jsonLines(readFileSync(logOf(folder), "utf8"));

export function editLog(folder: string, edit: (rollouts: ReturnType<typeof readLog>) => void) {
  const rollouts = readLog(folder);
  edit(rollouts);
  writeFileSync(logOf(folder), rollouts.map((rollout) => `${JSON.stringify(rollout)}\n`).join(""));
}
