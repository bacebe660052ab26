/** Splits, selection and ids, for any environment: NAME.VERSION[.VARIANTS][.SETTING-VALUE].SPLIT.SEED.INDEX */
import type { Selection, Split, TaskSet } from "../core/environment.js";
import { InputError, required } from "../core/errors.js";
import { Random } from "../core/random.js";
import { hiddenSeed } from "../core/secret.js";
import { type Choice, Choices, type Choosable } from "./choices.js";

/** How an environment names and selects its tasks. `Address` is what an id says. */
export interface TaskIds<Address> {
  splits(variants?: readonly string[]): readonly Split[];
  select(selection?: Selection): TaskSet;
  /** Cheap. An id that names no task is an `InputError`. */
  parse(id: string): Address;
}

export type SplitName = (typeof SPLITS)[number]["name"];

export interface TaskAddress {
  readonly id: string;
  readonly split: SplitName;
  readonly index: number;
  /** In the order declared. */
  readonly variants: readonly string[];
  /** This task's value of each selector, by the selector's label: `{ level: 2, year: 2025 }`. */
  readonly chosen: Readonly<Record<string, Choice>>;
  /** Seeded by the task's split, seed and index. Variants and settings do not enter, so can show one task in many ways. */
  readonly random: Random;
  /** A stream of its own for each purpose, which other draws do not move. */
  randomFor(purpose: string): Random;
}

export interface IdOptions extends Choosable {
  readonly name: string;
  readonly version: string;
  /** How many tasks each split has. For train, which is endless, how many are taken by default. */
  readonly splitSizes?: Partial<Record<SplitName, number>>;
}

export const SPLITS = [
  { name: "train", type: "train" },
  { name: "validation", type: "validation" },
  { name: "test", type: "test" },
  { name: "hidden", type: "test" },
] as const;

const SPLIT_SIZES = { train: 2000, validation: 1000, test: 500, hidden: 1000 };
const MAX_TASKS = 1e12;
const MAX_ID_LENGTH = 400;
const NUMBER = /^(0|[1-9]\d{0,14})$/;
const SEEDS = { train: NUMBER, validation: /^0$/, test: /^0$/, hidden: /^[0-9a-f]{8}$/ };

const isSplit = (name: string): name is SplitName => Object.hasOwn(SPLIT_SIZES, name);

export const secretVariableOf = (name: string): string => `${name.toUpperCase().replaceAll("-", "_")}_HIDDEN_SEED`;

export function wholeNumber(value: number, name: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}`);
}

export class StandardIds implements TaskIds<TaskAddress> {
  readonly #choices: Choices;
  readonly #sizes: Record<SplitName, number>;

  constructor(private readonly options: IdOptions) {
    this.#choices = new Choices(options.name, options);
    this.#sizes = { ...SPLIT_SIZES, ...options.splitSizes };
  }

  splits(variants?: readonly string[]): readonly Split[] {
    this.#choices.readVariants(variants);
    return SPLITS;
  }

  select({ split = "test", num_tasks, seed, variants: given, ...selectors }: Selection = {}): TaskSet {
    const { name, version } = this.options;
    if (!isSplit(split)) {
      throw new InputError(`${name} has no split "${split}": choose from ${Object.keys(SPLIT_SIZES).join(", ")}`);
    }
    const variants = this.#choices.readVariants(given);
    const { canonical, settings, positions } = this.#choices.read(selectors);
    const { length } = this.#choices.cycle;
    const available = split === "train" ? Infinity : countBelow(this.#sizes[split], positions, length);
    if (available === 0) throw new InputError(`the ${split} split has no such task`);
    const asked = num_tasks ?? (split === "train" ? this.#sizes.train : available);
    const size = Math.min(wholeNumber(asked, "num_tasks", 1, MAX_TASKS), available);
    const trainSeed = split === "train" ? wholeNumber(seed ?? 0, "seed", 0, 1e15 - 1) : 0;
    const seedPart = split === "hidden" ? hiddenSeed(secretVariableOf(name)).fingerprint : trainSeed;
    const head = [name, version, ...this.#choices.format(variants, settings), split, seedPart].join(".");
    return {
      selection: {
        split,
        num_tasks: size,
        ...(split === "train" && { seed: trainSeed }),
        ...canonical,
        ...(variants.length > 0 && { variants }),
      },
      size,
      idAt(place) {
        wholeNumber(place, "the task's index", 0, size - 1);
        const position = required(positions[place % positions.length], "position");
        return `${head}.${Math.floor(place / positions.length) * length + position}`;
      },
    };
  }

  parse(id: string): TaskAddress {
    const { name, version } = this.options;
    const shown = JSON.stringify(id.slice(0, 80));
    const [namePart, versionPart, ...rest] = id.length <= MAX_ID_LENGTH ? id.split(".") : [];
    if (namePart === name && versionPart !== version && rest.length > 0) {
      throw new InputError(`task ${shown} is of another version: ${name} is now ${version}`);
    }
    const [split = "", seed = "", digits = ""] = rest.slice(-3);
    const read = this.#choices.parse(rest.slice(0, -3));
    if (namePart !== name || !read || !isSplit(split) || !SEEDS[split].test(seed) || !NUMBER.test(digits)) {
      throw new InputError(`${shown} is not a ${name} task id, such as "${name}.${version}.test.0.0"`);
    }
    const index = Number(digits);
    if (split !== "train" && index >= this.#sizes[split]) {
      throw new InputError(`there is no task ${shown}: the ${split} split has ${this.#sizes[split]} tasks`);
    }
    const source = split === "hidden" ? hiddenSeed(secretVariableOf(name), seed).seed : seed;
    const { cycle } = this.#choices;
    return {
      id,
      split,
      index,
      variants: read.variants,
      chosen: { ...cycle[index % cycle.length], ...read.settings },
      random: new Random(name, version, split, source, index),
      randomFor: (purpose) => new Random(name, version, split, source, index, purpose),
    };
  }
}

/** How many of the first `size` indexes fall on these positions of a repeating cycle. */
export function countBelow(size: number, positions: readonly number[], cycleLength: number): number {
  const inLastCycle = positions.filter((position) => position < size % cycleLength).length;
  return Math.floor(size / cycleLength) * positions.length + inLastCycle;
}
