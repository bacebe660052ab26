import { InputError } from "../../../kit/index.js";
import { declared } from "../declarations.js";

export const NAME = "proration-bench";

export type Variant = keyof typeof declared.variants;
const VARIANTS = Object.keys(declared.variants) as readonly Variant[];

/** In the order declared, which is their order in an id. */
export function readVariants(names: readonly string[] = []): Variant[] {
  const given = names.map((name) => name.toLowerCase());
  const unknown = names.find((name) => !VARIANTS.some((variant) => variant === name.toLowerCase()));
  if (unknown !== undefined) {
    throw new InputError(`${NAME} has no variant "${unknown}": choose from ${VARIANTS.join(", ")}`);
  }
  const variants = VARIANTS.filter((variant) => given.includes(variant));
  const clash = variants.find((variant) => variant !== "drills" && variant !== "policies");
  if (clash && variants.includes("drills")) {
    throw new InputError(`drills are not full tasks, so they do not go with ${clash}: only with policies`);
  }
  return variants;
}

/** Whether the output under review is shown as its totals. */
export const showsTotals = ({ variants }: { readonly variants: readonly Variant[] }): boolean =>
  variants.includes("totals");
