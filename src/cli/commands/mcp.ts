import { rmSync } from "node:fs";
import { type Command, Option } from "commander";
import type { Environment } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { loadEnvironment } from "../../environments/registry.js";
import { newRunFolder } from "../../runs/writer.js";
import {
  addSelectionOptions,
  environmentArgument,
  type SelectionFlags,
  selectionFrom,
  wholeNumber,
} from "../options.js";

interface McpFlags extends SelectionFlags {
  readonly index: number;
  readonly id?: string;
  readonly out?: string;
  readonly player?: string;
  readonly maxEngineRuns?: number;
}

const SELECTING_FLAGS = ["index", "split", "numTasks", "seed", "families", "levels", "chapters", "variant"];

export function define(command: Command): void {
  addSelectionOptions(command.addArgument(environmentArgument()))
    .option("--index <number>", "which of the selected tasks to play", wholeNumber(0), 0)
    .addOption(new Option("--id <task>", "play the task with this id").conflicts(SELECTING_FLAGS))
    .option("--out <folder>", "the run to save the episode in, new or earlier (default: a new one under runs/)")
    .option("--player <name>", "who is playing, as reports will show it")
    .option("--max-engine-runs <count>", "how often a tax1040 agent may run the grader", wholeNumber(1))
    .action(play);
}

function selectedId(environment: Environment, flags: McpFlags): string {
  const tasks = environment.select(selectionFrom(flags));
  if (flags.index >= tasks.size) throw new InputError(`--index must be below ${tasks.size}, the number of tasks`);
  return tasks.idAt(flags.index);
}

async function play(env: string, flags: McpFlags): Promise<void> {
  const environment = await loadEnvironment(env);
  const taskId = flags.id ?? selectedId(environment, flags);
  const out = flags.out ?? newRunFolder(environment.name, flags.player ?? "mcp");
  // The handlers stay, so that an impatient agent's second signal does not cut the scoring short.
  const stopped = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve).on("SIGHUP", resolve));
  const { playOverStdio } = await import("../../serve/mcp/stdio.js");
  const result = await playOverStdio({ ...flags, environment, taskId, out, stopped });
  if (!result) {
    // Agents start every server that they know of, whether or not they use it.
    if (flags.out === undefined) rmSync(out, { recursive: true });
    console.error("The task was never read, so nothing was scored.");
  } else if ("error" in result) {
    console.error(`${taskId} is unscored: ${result.error}. Saved in ${out}`);
    process.exitCode = 1;
  } else {
    console.error(`${taskId} scored ${result.grade.reward.toFixed(3)}. Saved in ${out}`);
  }
}
