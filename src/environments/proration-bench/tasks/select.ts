import { readBillingPolicy } from "../../../billing/calc/policy-schema.js";
import { required } from "../../../core/errors.js";
import {
  countBelow,
  hiddenSeed,
  InputError,
  refuseOtherSelectors,
  type Selection,
  SPLITS,
  type Split,
  type TaskSet,
  wholeNumber,
} from "../../../kit/index.js";
import { declared } from "../declarations.js";
import { DRILL_CYCLE } from "../drills/drill.js";
import { billCycleOf, FIRST_STATEMENT_LEVEL, type Slot } from "./families.js";
import { formatId, HIDDEN_SEED_VARIABLE, isSplit, type Series, SPLIT_SIZES } from "./id.js";
import { NAME, readVariants, showsTotals } from "./variants.js";

const DEFAULT_TRAIN_SIZE = 2000;
const MAX_TASKS = 1e12;

type Cycle = readonly Slot<string>[];

export function splits(variants?: readonly string[]): readonly Split[] {
  readVariants(variants);
  return SPLITS;
}

const slotsOf = (series: Series): Cycle => (series.variants.includes("drills") ? DRILL_CYCLE : billCycleOf(series));

function readSeries({ variants: names, billing_policy }: Selection): Series {
  const variants = readVariants(names);
  if (billing_policy === undefined) return { variants };
  if (variants.includes("policies")) {
    throw new InputError("the policies variant draws a billing policy for each task: leave it out to use your own");
  }
  return { variants, billingPolicy: readBillingPolicy(billing_policy) };
}

/** A family is a capital letter, and a drill's step a word. */
const spelt = (family: string): string => (family.length === 1 ? family.toUpperCase() : family.toLowerCase());

const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)].sort();
const levelsIn = (slots: Cycle): string => distinct(slots.map(({ level }) => level)).join(", ");
const familiesIn = (slots: Cycle): string => distinct(slots.map(({ family }) => family)).join(", ");

/** Every family and every level that was asked for must turn up in some task. */
function requireReachable(series: Series, families: readonly string[], levels: readonly number[]): void {
  const cycle = slotsOf(series);
  const among = showsTotals(series) ? " under totals, which has only reviews" : "";
  for (const level of levels) {
    if (cycle.some((slot) => slot.level === level)) continue;
    const needsVariant = slotsOf({ variants: [...series.variants, "policies"] }).some((slot) => slot.level === level);
    throw new InputError(
      needsVariant
        ? `level ${level} needs --variant policies, as do all levels from ${FIRST_STATEMENT_LEVEL}`
        : `there is no level ${level}${among}: choose from ${levelsIn(cycle)}`,
    );
  }
  for (const family of families) {
    const slots = cycle.filter((slot) => slot.family === family);
    if (slots.length === 0)
      throw new InputError(`there is no family "${family}"${among}: choose from ${familiesIn(cycle)}`);
    if (levels.length > 0 && !slots.some(({ level }) => levels.includes(level))) {
      throw new InputError(`family ${family} has no tasks at level ${levels.join(" or ")}, only at ${levelsIn(slots)}`);
    }
  }
  const chosen = cycle.filter(({ family }) => families.length === 0 || families.includes(family));
  const missing = levels.find((level) => !chosen.some((slot) => slot.level === level));
  if (missing !== undefined) {
    throw new InputError(
      `level ${missing} has no tasks in family ${families.join(" or ")}: choose from ${levelsIn(chosen)}`,
    );
  }
}

export function select(selection: Selection = {}): TaskSet {
  const { split = "test" } = selection;
  if (!isSplit(split)) {
    throw new InputError(`${NAME} has no split "${split}": choose from ${Object.keys(SPLIT_SIZES).join(", ")}`);
  }
  refuseOtherSelectors(NAME, selection, Object.keys(declared.selectors));
  const series = readSeries(selection);
  const { variants, billingPolicy } = series;
  const families = distinct((selection.families ?? []).map(spelt));
  const levels = distinct(selection.levels ?? []);
  const cycle = slotsOf(series);
  requireReachable(series, families, levels);

  const isChosen = ({ family, level }: Slot<string>) =>
    (families.length === 0 || families.includes(family)) && (levels.length === 0 || levels.includes(level));
  const positions = cycle.flatMap((slot, position) => (isChosen(slot) ? [position] : []));
  const available = split === "train" ? Infinity : countBelow(SPLIT_SIZES[split], positions, cycle.length);
  const asked = selection.num_tasks ?? (split === "train" ? DEFAULT_TRAIN_SIZE : available);
  const size = Math.min(wholeNumber(asked, "num_tasks", 1, MAX_TASKS), available);
  const trainSeed = split === "train" ? wholeNumber(selection.seed ?? 0, "seed", 0, Number.MAX_SAFE_INTEGER) : 0;
  const seed = split === "hidden" ? hiddenSeed(HIDDEN_SEED_VARIABLE).fingerprint : String(trainSeed);
  return {
    selection: {
      split,
      num_tasks: size,
      ...(split === "train" && { seed: trainSeed }),
      ...(families.length > 0 && { families }),
      ...(levels.length > 0 && { levels }),
      ...(billingPolicy && { billing_policy: billingPolicy }),
      ...(variants.length > 0 && { variants }),
    },
    size,
    idAt(place) {
      wholeNumber(place, "the task's index", 0, size - 1);
      const position = required(positions[place % positions.length], "slot");
      return formatId({
        ...series,
        split,
        seed,
        index: Math.floor(place / positions.length) * cycle.length + position,
      });
    },
  };
}
