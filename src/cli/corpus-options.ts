import { type Command, Option } from "commander";
import { select } from "../environments/tax1040/select.js";
import { addSelectionOptions, type SelectionFlags, selectionFrom } from "./options.js";

const MANY_TASK_OPTIONS = ["numTasks", "families", "levels"];

export interface CorpusFlags extends SelectionFlags {
  readonly task?: string;
}

/** A corpus belongs to one task: the one named, or the first of a selection. */
export function addCorpusOptions(command: Command): Command {
  const { options } = addSelectionOptions(command);
  for (const option of options) option.hideHelp(MANY_TASK_OPTIONS.includes(option.attributeName()));
  const selecting = options.map((option) => option.attributeName());
  return command.addOption(
    new Option("--task <id>", "a task id, instead of the first task selected").conflicts(selecting),
  );
}

export const taskIdFrom = (flags: CorpusFlags): string => flags.task ?? select(selectionFrom(flags)).idAt(0);
