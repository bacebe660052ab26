import { Argument, type Command, InvalidArgumentError } from "commander";
import type { Selection } from "../core/environment.js";
import { environmentNames } from "../environments/registry.js";

export const environmentArgument = (syntax = "<env>"): Argument => new Argument(syntax, environmentNames.join(" or "));

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

/** "a,b", and the same flag given again. */
export function nameList(text: string, earlier: readonly string[] = []): string[] {
  const names = text.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0) throw new InvalidArgumentError("Expected a comma-separated list.");
  return [...earlier, ...names];
}

/** "1,3", "1-3" and "L1,L3". */
function numberList(text: string, earlier: readonly number[] = []): number[] {
  const numbers = nameList(text).flatMap((item) => {
    const match = /^L?(\d{1,2})(?:-L?(\d{1,2}))?$/i.exec(item);
    const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
    if (!(first <= last)) throw new InvalidArgumentError("Expected numbers or ranges, such as 1,3-5.");
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
  return [...earlier, ...numbers];
}

export interface SelectionFlags {
  readonly split?: string;
  readonly numTasks?: number;
  readonly seed?: number;
  readonly families?: string[];
  readonly levels?: number[];
  readonly chapters?: number[];
  readonly variant?: string[];
}

export function addSelectionOptions(command: Command): Command {
  return command
    .option("--split <name>", "train, validation, test (the default) or hidden")
    .option("-n, --num-tasks <count>", "how many tasks to take", wholeNumber(1))
    .option("--seed <number>", "which endless train split (default: 0)", wholeNumber(0))
    .option("--families <letters>", "proration-bench families, such as A,F", nameList)
    .option("--levels <numbers>", "proration-bench levels, such as 1-3", numberList)
    .option("--chapters <numbers>", "tax1040 chapters, with --variant fresh", numberList)
    .option("--variant <names>", "policies; or any of fresh, open-book, reform, filed, messy", nameList);
}

/** Holds only what the user gave. */
export function selectionFrom(flags: SelectionFlags): Selection {
  const { split, numTasks, seed, families, levels, chapters, variant } = flags;
  const given = {
    split: split?.toLowerCase(),
    num_tasks: numTasks,
    seed,
    families,
    levels,
    chapters,
    variants: variant,
  };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}
