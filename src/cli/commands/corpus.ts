import type { Command } from "commander";
import { exportCorpus } from "../../environments/tax1040/corpus/export.js";
import { VISIBLE } from "../../environments/tax1040/corpus/recipe.js";
import { defineBuild } from "../corpus-build.js";
import { addCorpusOptions, type CorpusFlags, taskIdFrom } from "../corpus-options.js";
import { printMessage } from "../output.js";

async function exportPool(flags: CorpusFlags & { readonly out: string }): Promise<void> {
  const id = taskIdFrom(flags);
  const { sets } = await exportCorpus(id, flags.out);
  printMessage(
    `wrote SPEC.md, manifest.json and the ${sets[VISIBLE]?.packets} visible packets of ${id} to ${flags.out}`,
  );
}

export function define(command: Command): void {
  defineBuild(command.command("build"));
  addCorpusOptions(command.command("export"))
    .description("Write what an agent sees at /srv/tax: SPEC.md and the visible pool, without answers")
    .requiredOption("--out <folder>", "a new or empty folder")
    .action(exportPool);
}
