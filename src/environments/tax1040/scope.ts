import { FILED, FORMULA, ROUNDED } from "../../tax/arithmetic.js";
import { publishedLaw } from "../../tax/law/index.js";
import type { Scope } from "../../tax/scope.js";
import { DEFAULT_YEAR, type Variant } from "./task-id.js";

function arithmeticOf(variants: readonly Variant[]) {
  if (variants.includes("rounded")) return ROUNDED;
  return variants.includes("filed") ? FILED : FORMULA;
}

/** The published law of a year, with the arithmetic and the forms that the variants ask for. */
export const publishedScope = (year: number, variants: readonly Variant[]): Scope => ({
  law: publishedLaw(year),
  arithmetic: arithmeticOf(variants),
  wide: variants.includes("wide"),
});

export const DEFAULT_SCOPE = publishedScope(DEFAULT_YEAR, []);
