import type { Command } from "commander";
import type { Selection } from "../../core/environment.js";
import { loadEnvironment } from "../../environments/registry.js";
import { exportTasks } from "../../exports/export.js";
import { DeclaredOptions } from "../declared-options.js";
import { addExportOptions, type ExportFlags, formatFrom } from "../export-options.js";
import { environmentArgument } from "../options.js";
import { writeOutput } from "../output.js";

async function tasks(name: string, flags: ExportFlags, selection: Selection): Promise<void> {
  const options = { selection, format: formatFrom(flags), jobs: flags.jobs };
  await writeOutput(flags.out, exportTasks(await loadEnvironment(name), options));
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  addExportOptions(command.addArgument(environmentArgument()));
  const declared = (await DeclaredOptions.of(command, args)).addSelection();
  command.action(async (name: string, flags: ExportFlags) => tasks(name, flags, await declared.selection()));
}
