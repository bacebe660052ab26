import type { Command } from "commander";
import { loadEnvironment } from "../../environments/registry.js";
import { exportTasks } from "../../exports/export.js";
import { addExportOptions, type ExportFlags, formatFrom } from "../export-options.js";
import { environmentArgument, selectionFrom } from "../options.js";
import { writeOutput } from "../output.js";

async function tasks(name: string, flags: ExportFlags): Promise<void> {
  const options = { selection: selectionFrom(flags), format: formatFrom(flags), jobs: flags.jobs };
  await writeOutput(flags.out, exportTasks(await loadEnvironment(name), options));
}

export function define(command: Command): void {
  addExportOptions(command.addArgument(environmentArgument())).action(tasks);
}
