import { type Command, InvalidArgumentError } from "commander";
import type { Selection } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { loadEnvironment } from "../../environments/registry.js";
import { exportBestRollouts } from "../../exports/best-rollouts.js";
import { exportSolutions } from "../../exports/export.js";
import { DeclaredOptions } from "../declared-options.js";
import { addExportOptions, type ExportFlags, formatFrom } from "../export-options.js";
import { environmentArgument } from "../options.js";
import { printWarning, writeOutput } from "../output.js";

interface SolveFlags extends ExportFlags {
  readonly chat?: boolean;
  readonly run?: string;
  readonly minReward?: number;
  readonly includeHidden?: boolean;
}

function share(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Expected a number from 0 to 1.");
}

async function solve(name: string, flags: SolveFlags, selection: Selection): Promise<void> {
  const { chat, run, minReward, includeHidden, jobs, out } = flags;
  const environment = await loadEnvironment(name);
  const format = formatFrom(flags);
  if (run === undefined) {
    if (minReward !== undefined) throw new InputError("--min-reward applies only with --run");
    return writeOutput(out, exportSolutions(environment, { selection, format, jobs, chat }));
  }
  if (Object.keys(selection).length > 0)
    throw new InputError("--run takes the run's own tasks: drop the selection flags");
  const { RunReader } = await import("../../runs/reader.js");
  const options = { format, minReward, includeHidden, onWarning: printWarning };
  return writeOutput(out, exportBestRollouts(environment, await RunReader.open(run), options));
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  addExportOptions(command.addArgument(environmentArgument()))
    .option("--chat", "write fine-tuning rows of {id, messages}")
    .option("--run <dir>", "write each task's best rollout of this run, as fine-tuning rows")
    .option("--min-reward <share>", "with --run, the lowest reward to keep (default: 1)", share)
    .option("--include-hidden", "with --run, allow a run on a hidden split");
  const declared = (await DeclaredOptions.of(command, args)).addSelection();
  command.action(async (name: string, flags: SolveFlags) => solve(name, flags, await declared.selection()));
}
