import { Random } from "../../../core/random.js";
import { hiddenSeed } from "../../../core/secret.js";
import { type Arithmetic, FILED, FORMULA } from "../../../tax/arithmetic.js";
import { type Act, applyAct } from "../../../tax/law/act.js";
import type { Law } from "../../../tax/law/index.js";
import { sampleAct } from "../../../tax/law/sample-act.js";
import { LAW_2024 } from "../../../tax/law/y2024.js";
import { SECRET_VARIABLE } from "../select.js";
import { ALL_CHAPTERS, FIXED_SPLITS, hasVariant, NAME, type TaskSpec, type Variant, VERSION } from "../task-id.js";

const SHIPPED_SEED = 2026;

/** Packets of each chapter. */
export const SET_SIZES = { visible: 60, heldOut: 20, sealed: 10 } as const;
export const VISIBLE = "visible";
export const sealedSetOf = (split: string): string => `${split}-sealed`;

/** All that a corpus is a function of. It is plain data, so that a worker thread can take it. */
export interface Recipe {
  readonly variants: readonly Variant[];
  /** Decides the households. On the hidden split it derives from the secret, so it is never written out. */
  readonly seed: string;
  readonly chapters: readonly number[];
  readonly splits: readonly string[];
}

export function recipeOf({ variants, split, draw }: TaskSpec): Recipe {
  if (!draw) return { variants, seed: String(SHIPPED_SEED), chapters: ALL_CHAPTERS, splits: FIXED_SPLITS };
  const { seed, chapters, index, fingerprint } = draw;
  const secret = fingerprint ? hiddenSeed(SECRET_VARIABLE, fingerprint).seed : "";
  const law = hasVariant(variants, "reform") ? "reform" : "fresh";
  return { variants, seed: JSON.stringify([law, split, seed, chapters, index, secret]), chapters, splits: [split] };
}

export const SHIPPED_RECIPE: Recipe = recipeOf({ variants: [], split: "test" });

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
  return sampleAct(randomFor(recipe, "act"), split === "validation" ? "train" : split, LAW_2024);
}

export function lawOf(recipe: Recipe): Law {
  const act = actOf(recipe);
  return act ? applyAct(LAW_2024, act) : LAW_2024;
}

export const arithmeticOf = (variants: readonly Variant[]): Arithmetic =>
  hasVariant(variants, "filed") ? FILED : FORMULA;
