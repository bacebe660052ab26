import type { Selection, Split, TaskSet } from "../../../core/environment.js";
import { InputError, required } from "../../../core/errors.js";
import { hiddenSeed } from "../../../core/secret.js";
import { refuseOtherSelectors, SPLITS, wholeNumber } from "../../../kit/index.js";
import { declared } from "../declarations.js";
import { cycleOf, FAMILIES, FIRST_STATEMENT_LEVEL, type Slot } from "./families.js";
import { formatId, HIDDEN_SEED_VARIABLE, isSplit, NAME, SPLIT_SIZES } from "./id.js";

const DEFAULT_TRAIN_SIZE = 2000;
const MAX_TASKS = 1e12;

function wantsPolicies(variants: readonly string[] = []): boolean {
  const unknown = variants.find((variant) => variant.toLowerCase() !== "policies");
  if (unknown !== undefined) throw new InputError(`${NAME} has no variant "${unknown}": its one variant is policies`);
  return variants.length > 0;
}

export function splits(variants?: readonly string[]): readonly Split[] {
  wantsPolicies(variants);
  return SPLITS;
}

const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)].sort();
const levelsIn = (slots: readonly Slot[]): string => distinct(slots.map(({ level }) => level)).join(", ");

/** Every family and every level that was asked for must turn up in some task. */
function requireReachable(cycle: readonly Slot[], families: readonly string[], levels: readonly number[]): void {
  for (const level of levels) {
    if (cycle.some((slot) => slot.level === level)) continue;
    const needsVariant = cycleOf(true).some((slot) => slot.level === level);
    throw new InputError(
      needsVariant
        ? `level ${level} needs --variant policies, as do all levels from ${FIRST_STATEMENT_LEVEL}`
        : `there is no level ${level}: choose from ${levelsIn(cycle)}`,
    );
  }
  for (const family of families) {
    const slots = cycle.filter((slot) => slot.family === family);
    if (slots.length === 0) throw new InputError(`there is no family "${family}": choose from ${FAMILIES.join(", ")}`);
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
  const policies = wantsPolicies(selection.variants);
  const families = distinct((selection.families ?? []).map((family) => family.toUpperCase()));
  const levels = distinct(selection.levels ?? []);
  const cycle = cycleOf(policies);
  requireReachable(cycle, families, levels);

  const isChosen = ({ family, level }: Slot) =>
    (families.length === 0 || families.includes(family)) && (levels.length === 0 || levels.includes(level));
  const positions = cycle.flatMap((slot, position) => (isChosen(slot) ? [position] : []));
  const available = (SPLIT_SIZES[split] / cycle.length) * positions.length;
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
      ...(policies && { variants: ["policies"] }),
    },
    size,
    idAt(place) {
      wholeNumber(place, "the task's index", 0, size - 1);
      const position = required(positions[place % positions.length], "slot");
      return formatId({ policies, split, seed, index: Math.floor(place / positions.length) * cycle.length + position });
    },
  };
}
