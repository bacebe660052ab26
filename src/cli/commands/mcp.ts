import { rmSync } from "node:fs";
import { type Command, Option } from "commander";
import { denseOf, type Environment, type Selection } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { loadEnvironment } from "../../environments/registry.js";
import { newRunFolder } from "../../runs/writer.js";
import type { RewardMode } from "../../serve/payment.js";
import { DeclaredOptions } from "../declared-options.js";
import { exitWithin } from "../interrupt.js";
import { environmentArgument, wholeNumber } from "../options.js";

interface McpFlags {
  readonly index: number;
  readonly id?: string;
  readonly out?: string;
  readonly player?: string;
  readonly socket?: string;
  readonly reward: RewardMode;
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  const byId = new Option("--id <task>", "play the task with this id");
  command
    .addArgument(environmentArgument())
    .option("--index <number>", "which of the selected tasks to play", wholeNumber(0), 0)
    .addOption(byId)
    .option("--out <folder>", "the run to save the episode in, new or earlier (default: a new one under runs/)")
    .option("--player <name>", "who is playing, as reports will show it")
    .addOption(
      new Option("--reward <mode>", "what each result's _meta.reward holds")
        .choices(["delta", "score", "dense", "dense-delta"])
        .default("delta"),
    )
    .option("--socket <path>", "take any number of connections on this Unix socket, until SIGTERM");
  const declared = (await DeclaredOptions.of(command, args)).addSelection().addLimits();
  byId.conflicts(["index", ...declared.selectingOptions]);
  command.action((env: string, flags: McpFlags) => play(env, flags, declared));
}

function selectedId(environment: Environment, selection: Selection, flags: McpFlags): string {
  const tasks = environment.select(selection);
  if (flags.index >= tasks.size) throw new InputError(`--index must be below ${tasks.size}, the number of tasks`);
  return tasks.idAt(flags.index);
}

async function play(env: string, flags: McpFlags, declared: DeclaredOptions): Promise<void> {
  const environment = await loadEnvironment(env);
  const taskId = flags.id ?? selectedId(environment, await declared.selection(), flags);
  const out = flags.out ?? newRunFolder(environment.name, flags.player ?? "mcp");
  // The handlers stay, so that an impatient agent's second signal does not cut the scoring short.
  const stopped = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve).on("SIGHUP", resolve));
  void stopped.then(() => exitWithin());
  const { playOverStdio } = await import("../../serve/mcp/stdio.js");
  const result = await playOverStdio({ ...flags, environment, taskId, out, stopped, limits: declared.limits() });
  if (!result) {
    // Agents start every server that they know of, whether or not they use it.
    if (flags.out === undefined) rmSync(out, { recursive: true });
    console.error("The task was never read, so nothing was scored.");
  } else if ("error" in result) {
    console.error(`${taskId} is unscored: ${result.error}. Saved in ${out}`);
    process.exitCode = 1;
  } else {
    const dense = flags.reward.startsWith("dense") ? ` (dense ${denseOf(result.grade).toFixed(3)})` : "";
    console.error(`${taskId} scored ${result.grade.reward.toFixed(3)}${dense}. Saved in ${out}`);
  }
}
