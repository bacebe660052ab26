import type { Command } from "commander";
import type { Selection } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { loadEnvironment } from "../../environments/registry.js";
import { exportTasks } from "../../exports/export.js";
import { FORMATS, type Format } from "../../exports/formats.js";
import { DeclaredOptions } from "../declared-options.js";
import { addExportOptions, type ExportFlags, formatFrom } from "../export-options.js";
import { environmentArgument } from "../options.js";
import { writeOutput } from "../output.js";

interface TasksFlags extends Omit<ExportFlags, "format"> {
  readonly format?: Format | "harbor";
  readonly baseImage?: string;
}

async function tasks(name: string, flags: TasksFlags, selection: Selection): Promise<void> {
  const { format, out, baseImage, jobs } = flags;
  if (format === "harbor") {
    if (out === undefined || out === "-") throw new InputError("Harbor tasks are folders: name one with --out");
    const { exportHarborTasks } = await import("../../exports/harbor/export.js");
    return exportHarborTasks(await loadEnvironment(name), out, { selection, baseImage });
  }
  if (baseImage !== undefined) throw new InputError("--base-image applies only with --format harbor");
  const options = { selection, format: formatFrom({ format, out }), jobs };
  await writeOutput(out, exportTasks(await loadEnvironment(name), options));
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  addExportOptions(command.addArgument(environmentArgument()), [...FORMATS, "harbor"]);
  command.option("--base-image <name>", "with --format harbor, a Debian 13 image to build on");
  const declared = (await DeclaredOptions.of(command, args)).addSelection();
  command.action(async (name: string, flags: TasksFlags) => tasks(name, flags, await declared.selection()));
}
