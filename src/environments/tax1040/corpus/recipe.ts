import { Random } from "../../../core/random.js";
import { hiddenSeed } from "../../../core/secret.js";
import { type Act, applyAct } from "../../../tax/law/act.js";
import { publishedLaw, YEARS } from "../../../tax/law/index.js";
import { sampleAct } from "../../../tax/law/sample-act.js";
import { isNarrow, type Scope } from "../../../tax/scope.js";
import { publishedScope } from "../scope.js";
import { SECRET_VARIABLE } from "../select.js";
import {
  allChapters,
  DEFAULT_YEAR,
  FIXED_SPLITS,
  hasVariant,
  NAME,
  type TaskSpec,
  type Variant,
  VERSION,
} from "../task-id.js";

const SHIPPED_SEED = 2026;

/** Packets of each chapter. */
export const SET_SIZES = { visible: 60, heldOut: 20, sealed: 10 } as const;
export const VISIBLE = "visible";
export const sealedSetOf = (split: string): string => `${split}-sealed`;

/** All that a corpus is a function of. It is plain data, so that a worker thread can take it. */
export interface Recipe {
  readonly year: number;
  readonly variants: readonly Variant[];
  /** Decides the households. On the hidden split it derives from the secret, so it is never written out. */
  readonly seed: string;
  readonly chapters: readonly number[];
  readonly splits: readonly string[];
}

/** Names the years and forms that have households of their own. The first corpus has no name. */
export function editionOf(spec: Pick<TaskSpec, "year" | "variants">): string[] {
  const scope = publishedScope(spec);
  return isNarrow(scope) ? [] : [String(spec.year), ...(scope.wide ? ["wide"] : [])];
}

export function recipeOf(spec: TaskSpec): Recipe {
  const { year, variants, split, draw } = spec;
  const edition = editionOf(spec);
  if (!draw) {
    const seed = [SHIPPED_SEED, ...edition].join("/");
    return { year, variants, seed, chapters: allChapters(variants), splits: FIXED_SPLITS };
  }
  const { chapters, index, fingerprint } = draw;
  const secret = fingerprint ? hiddenSeed(SECRET_VARIABLE, fingerprint).seed : "";
  const law = hasVariant(variants, "reform") ? "reform" : "fresh";
  const seed = JSON.stringify([law, split, draw.seed, chapters, index, secret, ...edition]);
  return { year, variants, seed, chapters, splits: [split] };
}

/** The recipe of the shipped households that a year and some variants use, with their stored keys. */
export const shippedRecipeOf = ({ year, variants }: Pick<TaskSpec, "year" | "variants">): Recipe =>
  recipeOf({ year, variants: variants.filter((variant) => variant === "wide"), split: "test" });

export const SHIPPED_RECIPE: Recipe = shippedRecipeOf({ year: DEFAULT_YEAR, variants: [] });

export const SHIPPED_RECIPES: readonly Recipe[] = YEARS.flatMap((year) => [
  shippedRecipeOf({ year, variants: [] }),
  shippedRecipeOf({ year, variants: ["wide"] }),
]);

export const hasShippedHouseholds = (recipe: Recipe): boolean => !hasVariant(recipe.variants, "fresh");

/** The visible pool, then each split's held-out and sealed sets. */
export const setsOf = ({ splits }: Recipe): { readonly name: string; readonly size: number }[] => [
  { name: VISIBLE, size: SET_SIZES.visible },
  ...splits.map((name) => ({ name, size: SET_SIZES.heldOut })),
  ...splits.map((split) => ({ name: sealedSetOf(split), size: SET_SIZES.sealed })),
];

export const randomFor = (recipe: Recipe, ...purpose: (string | number)[]): Random =>
  new Random(NAME, VERSION, recipe.seed, ...purpose);

/** The validation split guides training, so it gets only the kinds of amendment that `train` has. */
export function actOf(recipe: Recipe): Act | undefined {
  if (!hasVariant(recipe.variants, "reform")) return undefined;
  const [split = "train"] = recipe.splits;
  return sampleAct(randomFor(recipe, "act"), split === "validation" ? "train" : split, publishedLaw(recipe.year));
}

/** What the recipe's keys are figured under: its year's law, after any Act. */
export function scopeIn(recipe: Recipe): Scope {
  const published = publishedScope(recipe);
  const act = actOf(recipe);
  return act ? { ...published, law: applyAct(published.law, act) } : published;
}
