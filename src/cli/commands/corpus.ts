import type { Command } from "commander";
import { exportCorpus } from "../../environments/tax1040/corpus/export.js";
import { VISIBLE } from "../../environments/tax1040/corpus/recipe.js";
import { select } from "../../environments/tax1040/select.js";
import { defineBuild } from "../corpus-build.js";
import { type CorpusFlags, defineCorpusAction } from "../corpus-options.js";
import { printMessage } from "../output.js";

async function exportPool(flags: CorpusFlags & { readonly out: string }): Promise<void> {
  const id = flags.task ?? select(flags.selection).idAt(0);
  const { sets } = exportCorpus(id, flags.out);
  printMessage(
    `wrote SPEC.md, manifest.json and the ${sets[VISIBLE]?.packets} visible packets of ${id} to ${flags.out}`,
  );
}

export async function define(command: Command): Promise<void> {
  await defineBuild(command.command("build"));
  const exporting = command
    .command("export")
    .description("Write what an agent sees at /srv/tax: SPEC.md and the visible pool, without answers")
    .requiredOption("--out <folder>", "a new or empty folder");
  await defineCorpusAction(exporting, exportPool);
}
