import type { Selection, TaskSet } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { hiddenSeed } from "../../core/secret.js";
import { readYear } from "./scope.js";
import {
  allChapters,
  DEFAULT_YEAR,
  formatId,
  hasVariant,
  NAME,
  readVariants,
  splitsOf,
  type TaskSpec,
} from "./task-id.js";

export const SECRET_VARIABLE = "TAX1040_HIDDEN_SEED";

/** Every split of an endless variant goes on for as long as `num_tasks` asks. */
const DEFAULT_TASKS = { train: 1000, other: 50 };

function wholeNumber(name: string, value: number, least: number): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new InputError(`${name} must be a whole number of ${least} or more`);
}

function readChapters(chapters: readonly number[], all: readonly number[]): number[] {
  if (chapters.length === 0 || chapters.some((chapter) => !all.includes(chapter))) {
    throw new InputError(`chapters must be some of 1 to ${all.length}, not [${chapters.join(", ")}]`);
  }
  return all.filter((chapter) => chapters.includes(chapter));
}

function taskSet(selection: TaskSet["selection"], idOf: (index: number) => string): TaskSet {
  const size = selection.num_tasks;
  const idAt = (index: number) => {
    if (Number.isInteger(index) && index >= 0 && index < size) return idOf(index);
    throw new InputError(`there is no task ${index}: the ${selection.split} split has ${size}`);
  };
  return { selection, size, idAt };
}

/** A stored selection names only a year that is not the default. */
const yearOf = ({ year }: TaskSpec) => (year === DEFAULT_YEAR ? {} : { year });

function fixedTask(selection: Selection, spec: TaskSpec): TaskSet {
  const { variants, split } = spec;
  if (selection.chapters) throw new InputError("chapters can be chosen only with --variant fresh or reform");
  if (selection.seed) throw new InputError("a seed applies only with --variant fresh or reform");
  wholeNumber("num_tasks", selection.num_tasks ?? 1, 1);
  return taskSet({ split, num_tasks: 1, ...(variants.length > 0 && { variants }), ...yearOf(spec) }, () =>
    formatId(spec),
  );
}

function endlessTasks(selection: Selection, spec: TaskSpec): TaskSet {
  const { variants, split } = spec;
  const count = selection.num_tasks ?? (split === "train" ? DEFAULT_TASKS.train : DEFAULT_TASKS.other);
  const seed = wholeNumber("seed", selection.seed ?? 0, 0);
  const all = allChapters(variants);
  const chapters = readChapters(selection.chapters ?? all, all);
  const fingerprint = split === "hidden" ? hiddenSeed(SECRET_VARIABLE).fingerprint : undefined;
  return taskSet(
    { split, num_tasks: wholeNumber("num_tasks", count, 1), seed, chapters, variants, ...yearOf(spec) },
    (index) => formatId({ ...spec, draw: { seed, chapters, index, fingerprint } }),
  );
}

export function select(selection: Selection = {}): TaskSet {
  if (selection.families || selection.levels) {
    throw new InputError(`${NAME} has no families or levels: with --variant fresh, choose --chapters`);
  }
  const variants = readVariants(selection.variants);
  const year = readYear(selection.year);
  const split = selection.split ?? "test";
  const endless = hasVariant(variants, "fresh");
  if (!splitsOf(variants).includes(split)) {
    const hint = endless ? "" : "; --variant fresh adds validation and hidden";
    throw new InputError(`${NAME} has no split "${split}": choose ${splitsOf(variants).join(" or ")}${hint}`);
  }
  return (endless ? endlessTasks : fixedTask)(selection, { year, variants, split });
}
