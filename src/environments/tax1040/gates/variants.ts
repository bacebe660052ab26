/** What each variant promises beyond the default. */
import { isDeepStrictEqual } from "node:util";
import type { Gate, TaskSet } from "../../../core/environment.js";
import { wholeDollars } from "../../../tax/amount.js";
import { FILED, FORMULA } from "../../../tax/arithmetic.js";
import { linesOf } from "../../../tax/catalogue/index.js";
import { readHousehold } from "../../../tax/household/schema.js";
import { LAW_2024 } from "../../../tax/law/y2024.js";
import { computeReturn } from "../../../tax/return.js";
import { type Scope, scopeOf } from "../../../tax/scope.js";
import { keyOf, type Packet } from "../corpus/draw.js";
import { calculatorsOf, type Manifest } from "../corpus/manifest.js";
import { actOf, type Recipe, recipeOf, scopeIn } from "../corpus/recipe.js";
import { publishedScope } from "../scope.js";
import { DEFAULT_YEAR, parseId } from "../task-id.js";
import { faultless, percent } from "./gate.js";

const MOST_FOR_REAL_LAW = 0.3;
const LEAST_MOVED_BY_TABLES = 0.3;

export const recipesIn = (tasks: TaskSet): Recipe[] =>
  Array.from({ length: tasks.size }, (_, index) => recipeOf(parseId(tasks.idAt(index))));

/** The share of whole returns that a faultless engine for another scope would get right. */
const rightUnder = (scope: Scope, packets: readonly Packet[]): number =>
  packets.filter(({ household, key }) => isDeepStrictEqual(keyOf(household, scope), key)).length / packets.length;

export function actMatters(recipe: Recipe, heldOut: readonly Packet[]): Gate {
  const share = rightUnder(publishedScope(recipe), heldOut);
  const detail = `an engine for real law gets ${percent(share)} of whole returns (under ${percent(MOST_FOR_REAL_LAW)})`;
  return { name: "the Act matters", passed: share < MOST_FOR_REAL_LAW, detail };
}

export function amendmentsAreHeldOut(train: readonly Recipe[], test: readonly Recipe[]): Gate {
  const provisionsOf = (recipe: Recipe) => actOf(recipe)?.amendments.map(({ provision }) => provision) ?? [];
  const trained = new Set(train.flatMap(provisionsOf));
  const familiar = test.filter((recipe) => provisionsOf(recipe).every((provision) => trained.has(provision)));
  const detail = `${test.length - familiar.length} of ${test.length} test Acts amend what none of ${train.length} train Acts does`;
  return { name: "held-out amendments", passed: trained.size > 0 && test.length > 0 && familiar.length === 0, detail };
}

/** From the EIC Table in the 2024 instructions for Form 1040. */
const PUBLISHED_EIC = 1641;

const ONE_CHILD = readHousehold(
  {
    status: "head",
    taxpayer: { age: 30 },
    dependents: [{ age: 5, relationship: "child" }],
    w2s: [{ wages: "4800" }],
  },
  LAW_2024,
);

export function tablesMatter(recipe: Recipe, heldOut: readonly Packet[]): Gate {
  const moved = 1 - rightUnder({ ...publishedScope(recipe), arithmetic: FORMULA }, heldOut);
  const credit = keyOf(ONE_CHILD, scopeOf(LAW_2024, { arithmetic: FILED }))["1040.27"];
  return {
    name: "the tables matter",
    passed: moved >= LEAST_MOVED_BY_TABLES && credit === PUBLISHED_EIC,
    detail: `they move a line on ${percent(moved)} of returns; one child and $4,800 earned gives an EIC of $${credit}`,
  };
}

/** Lines that are the plain sum of those that they depend on. */
const TOTALS = ["1040.9", "1040.24", "1040.33"];

export function returnsAddUp(recipe: Recipe, heldOut: readonly Packet[]): Gate {
  const scope = scopeIn(recipe);
  const totals = linesOf(scope).filter(({ id }) => TOTALS.includes(id));
  const faults = heldOut.flatMap(({ id, household, key }) => {
    const { forms } = computeReturn(household, scope.law, scope.arithmetic);
    const printed = new Map(linesOf(scope).map((line) => [line.id, key[line.id] ?? wholeDollars(line.value(forms))]));
    const sumOf = (parts: readonly string[]) => parts.reduce((sum, part) => sum + (printed.get(part) ?? 0), 0);
    return totals
      .filter((line) => printed.get(line.id) !== sumOf(line.dependsOn))
      .map((line) => `${line.id} of ${id} does not add up`);
  });
  return faultless(
    "returns add up",
    heldOut.length,
    faults,
    `${TOTALS.join(", ")} are the sums of their printed parts`,
  );
}

/** A variant that changes only the presentation has the keys of its base. Any other claims our calculator alone. */
export function manifestIsTruthful(manifest: Manifest, shipped: Manifest): Gate {
  const hasShippedKeys = manifest.sha256.keys === shipped.sha256.keys;
  const namesItsEngines = isDeepStrictEqual(
    manifest.calculators,
    calculatorsOf({ year: DEFAULT_YEAR, ...manifest }, manifest.engines),
  );
  const hasRightEngines = hasShippedKeys
    ? isDeepStrictEqual(manifest.engines, shipped.engines) && manifest.sha256.households === shipped.sha256.households
    : isDeepStrictEqual(manifest.engines, {});
  const detail = `${hasShippedKeys ? "the shipped" : "its own"} keys, checked by ${manifest.calculators.join(", ")}`;
  return { name: "manifest", passed: hasRightEngines && namesItsEngines, detail };
}
