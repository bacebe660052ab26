import { FILED, FORMULA, ROUNDED } from "../../tax/arithmetic.js";
import { publishedLaw } from "../../tax/law/index.js";
import type { Scope } from "../../tax/scope.js";
import { DEFAULT_YEAR, type TaskSpec, type Variant } from "./task-id.js";

function arithmeticOf(variants: readonly Variant[]) {
  if (variants.includes("rounded")) return ROUNDED;
  return variants.includes("filed") ? FILED : FORMULA;
}

/** The published law of a year, with the arithmetic and the forms that the variants ask for. */
export const publishedScope = ({ year, variants }: Pick<TaskSpec, "year" | "variants">): Scope => ({
  law: publishedLaw(year),
  arithmetic: arithmeticOf(variants),
  wide: variants.includes("wide"),
});

/** The `year` of a selection, which may come from JSON or a query. */
export const readYear = (given: unknown): number => publishedLaw(Number(given ?? DEFAULT_YEAR)).year;
