import type { DrawnTask } from "../../kit/index.js";
import type { TaskSpec } from "./task-id.js";

export interface Secret {
  /** By chapter, in order: the lines that are zero on all of its graded returns, which a solution can leave out. */
  readonly idleLines: Readonly<Record<string, readonly string[]>>;
}

export type TaxTask = DrawnTask<Secret, TaskSpec>;
