/** Chooses a corpus's households. */

import { required } from "../../../core/errors.js";
import { type Arithmetic, FILED, FORMULA } from "../../../tax/arithmetic.js";
import { answerKey } from "../../../tax/catalogue/index.js";
import { isNearHalfDollar, isNearTableEdge } from "../../../tax/chapters/float-safety.js";
import { CHAPTERS, sampleHousehold } from "../../../tax/chapters/index.js";
import type { Household } from "../../../tax/household/index.js";
import type { Law } from "../../../tax/law/index.js";
import { computeReturn } from "../../../tax/return.js";
import { decidingRules } from "../../../tax/rules.js";
import { scopeOf } from "../../../tax/scope.js";
import { hasVariant } from "../task-id.js";
import { COVERED_TRAITS } from "./coverage.js";
import { arithmeticOf, hasShippedHouseholds, lawOf, type Recipe, randomFor, setsOf, VISIBLE } from "./recipe.js";
import { factsOf } from "./traits.js";

/** Far more than any set needs: reaching it means that a sampler cannot give what is asked. */
const MAX_DRAWS = 20_000;
const SEARCH_ROUNDS = 2_000;

export type Key = Readonly<Record<string, number>>;

export interface PacketRecord {
  readonly id: string;
  readonly set: string;
  readonly chapter: number;
  /** "SET/CHAPTER/N". With the recipe, it seeds the household. */
  readonly draw: string;
  readonly key: Key;
}

export interface Packet extends PacketRecord {
  readonly household: Household;
}

interface Candidate extends Omit<Packet, "id"> {
  /** Its facts, graded lines and rules. A held-out packet has none that the visible pool lacks. */
  readonly traits: readonly string[];
}

export const chapterName = (number: number): string =>
  `ch${String(number).padStart(2, "0")}_${required(CHAPTERS[number - 1], `chapter ${number}`).slug}`;

export const keyOf = (household: Household, law: Law, arithmetic: Arithmetic): Key =>
  answerKey(computeReturn(household, law, arithmetic), scopeOf(law, { arithmetic }));

/** Undefined where the tables put a key within reach of float error: the samplers guard only formula arithmetic. */
function examine(recipe: Recipe, law: Law, household: Household): Pick<Candidate, "key" | "traits"> | undefined {
  const shipped = hasShippedHouseholds(recipe);
  const mayBeFiled = shipped || hasVariant(recipe.variants, "filed");
  if (mayBeFiled && isNearHalfDollar(computeReturn(household, law, FILED), scopeOf(law))) return undefined;
  // No graded shipped household is at an edge, as `check` shows.
  if (mayBeFiled && !shipped && isNearTableEdge(household, law)) return undefined;
  const key = keyOf(household, law, shipped ? FORMULA : arithmeticOf(recipe.variants));
  // Finding the rules reruns the return for each, which only a corpus that is drawn once can afford.
  const rules = shipped ? decidingRules(household, scopeOf(law)) : [];
  return { key, traits: [...factsOf(household), ...Object.keys(key), ...rules] };
}

type Stream = () => Candidate;

function candidates(
  recipe: Recipe,
  law: Law,
  set: string,
  chapter: number,
  fits: (found: Candidate) => boolean,
): Stream {
  let drawn = 0;
  return () => {
    while (drawn < MAX_DRAWS) {
      const draw = `${set}/${chapter}/${drawn++}`;
      const household = sampleHousehold(chapter, randomFor(recipe, "household", draw), scopeOf(law));
      const examined = examine(recipe, law, household);
      const candidate = examined && { set, chapter, draw, household, ...examined };
      if (candidate && fits(candidate)) return candidate;
    }
    throw new Error(`internal error: chapter ${chapter} gave too few households for the ${set} set`);
  };
}

const traitsIn = (picks: readonly Candidate[]): Set<string> => new Set(picks.flatMap(({ traits }) => traits));

/** Swaps in households that bring a wanted trait, for ones of the same chapter that the set can do without. */
function cover(wanted: readonly string[], initial: readonly Candidate[], streams: readonly Stream[]) {
  const missingFrom = (set: readonly Candidate[]) => {
    const present = traitsIn(set);
    return wanted.filter((trait) => !present.has(trait));
  };
  let picks = initial;
  let missing = missingFrom(picks);
  for (let round = 0; round < SEARCH_ROUNDS && missing.length > 0; round++) {
    for (const next of streams) {
      const candidate = next();
      if (!missing.some((trait) => candidate.traits.includes(trait))) continue;
      const spare = picks.findLastIndex(
        ({ chapter }, position) =>
          chapter === candidate.chapter && missingFrom(picks.with(position, candidate)).length < missing.length,
      );
      if (spare >= 0) picks = picks.with(spare, candidate);
      missing = missingFrom(picks);
    }
  }
  return picks;
}

/** Numbers run on from set to set within a chapter, and are dealt at random, so an id says nothing of its household. */
function named(recipe: Recipe, picks: readonly Candidate[], firstNumber: number): Packet[] {
  return recipe.chapters.flatMap((chapter) => {
    const own = picks.filter((pick) => pick.chapter === chapter);
    return randomFor(recipe, "numbers", chapter, firstNumber)
      .shuffle(own)
      .map(({ traits: _, ...pick }, position) => ({
        id: `${chapterName(chapter)}_${String(firstNumber + position).padStart(4, "0")}`,
        ...pick,
      }));
  });
}

/**
 * Every packet of a recipe, keyed by our calculator, without the draws named in `rejected`.
 * For the shipped households this takes seconds, and the keys are in formula arithmetic.
 */
export function drawPackets(recipe: Recipe, rejected: ReadonlySet<string> = new Set()): Packet[] {
  const law = lawOf(recipe);
  const packets: Packet[] = [];
  let visibleTraits: ReadonlySet<string> | undefined;
  let firstNumber = 1;
  const fits = ({ draw, traits }: Candidate) =>
    !rejected.has(draw) && traits.every((trait) => visibleTraits?.has(trait) ?? true);
  for (const { name, size } of setsOf(recipe)) {
    const streams = recipe.chapters.map((chapter) => candidates(recipe, law, name, chapter, fits));
    const first = streams.flatMap((next) => Array.from({ length: size }, next));
    const mustCover = hasShippedHouseholds(recipe) && (name === VISIBLE || recipe.splits.includes(name));
    const picks = mustCover ? cover(COVERED_TRAITS, first, streams) : first;
    visibleTraits ??= traitsIn(picks);
    packets.push(...named(recipe, picks, firstNumber));
    firstNumber += size;
  }
  return packets;
}
