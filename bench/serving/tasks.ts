import { loadEnvironment } from "../../dist/environments/registry.js";
import type { Solved } from "./load.js";

export const PRORATION = "proration-bench";

/** Training tasks of every family and level, with their right answers. */
export async function solvedTasks(count: number, variants: string[] = []): Promise<Solved[]> {
  const environment = await loadEnvironment(PRORATION);
  const tasks = environment.select({ split: "train", num_tasks: count, variants });
  const solved: Solved[] = [];
  for (let index = 0; index < count; index++) {
    const id = tasks.idAt(index);
    const [move] = await environment.policy("oracle")(id);
    solved.push({ id, answer: move.reply });
  }
  return solved;
}
