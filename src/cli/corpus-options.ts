import { type Command, Option } from "commander";
import type { Selection } from "../core/environment.js";
import { NAME } from "../environments/tax1040/task-id.js";
import { DeclaredOptions } from "./declared-options.js";

export interface CorpusFlags {
  readonly task?: string;
  readonly selection: Selection;
}

/** A corpus belongs to one task: the one named, or the first of a selection. */
export async function defineCorpusAction<Flags extends CorpusFlags>(
  command: Command,
  action: (flags: Flags) => Promise<void>,
): Promise<void> {
  const declared = (await DeclaredOptions.of(command, [NAME])).addSelection();
  const byId = new Option("--task <id>", "a task id, instead of the first task selected");
  command
    .addOption(byId.conflicts(declared.selectingOptions))
    .action(async (flags: Flags) => action({ ...flags, selection: await declared.selection() }));
}
