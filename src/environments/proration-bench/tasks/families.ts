import { Random } from "../../../kit/index.js";
import { isExtended, type Series } from "./id.js";
import { showsTotals } from "./variants.js";

/** For each family, how many tasks of each level there are in one cycle of a split. */
const MIX = {
  A: { 1: 4, 2: 5, 3: 5 },
  B: { 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2 },
  C: { 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2 },
  D: { 2: 3, 3: 3, 4: 3, 5: 3 },
  E: { 2: 2, 3: 3, 4: 2, 5: 2, 6: 4 },
  F: { 4: 7, 5: 6, 7: 13 },
  G: { 3: 3, 4: 3, 5: 3, 6: 4, 8: 12 },
  H: { 3: 5, 4: 2, 5: 4 },
} as const;

export type Family = keyof typeof MIX;
export const FAMILIES = Object.keys(MIX) as readonly Family[];
export const FIRST_STATEMENT_LEVEL = 7;

export const FAMILY_NAMES: Readonly<Record<Family, string>> = {
  A: "proration",
  B: "validate",
  C: "reconcile",
  D: "decision",
  E: "diagnose",
  F: "history",
  G: "audit",
  H: "edge cases",
};

export const isReview = (family: Family): boolean => "BCEG".includes(family);

export interface Slot<Kind extends string = Family> {
  readonly family: Kind;
  readonly level: number;
}

const ALL_SLOTS = FAMILIES.flatMap((family) =>
  Object.entries(MIX[family]).flatMap(([level, count]) => Array<Slot>(count).fill({ family, level: Number(level) })),
);

const mixed = (slots: readonly Slot[]): readonly Slot[] => new Random("proration-bench", "cycle").shuffle(slots);
const DEFAULT_CYCLE = mixed(ALL_SLOTS.filter(({ level }) => level < FIRST_STATEMENT_LEVEL));
const EXTENDED_CYCLE = mixed(ALL_SLOTS);

/** A split repeats this cycle, so a task's index gives its family and level, and filters build nothing. */
export const cycleOf = (extended: boolean): readonly Slot[] => (extended ? EXTENDED_CYCLE : DEFAULT_CYCLE);

export function billCycleOf(series: Series): readonly Slot[] {
  const cycle = cycleOf(isExtended(series));
  return showsTotals(series) ? cycle.filter(({ family }) => isReview(family)) : cycle;
}
