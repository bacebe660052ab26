import { type Arithmetic, FORMULA } from "./arithmetic.js";
import type { Law } from "./law/index.js";

/** What a set of returns is prepared under. */
export interface Scope {
  readonly law: Law;
  readonly arithmetic: Arithmetic;
  /** Whether the less common forms are asked for. The calculator applies them to any household that needs them. */
  readonly wide: boolean;
}

export const scopeOf = (law: Law, { arithmetic = FORMULA, wide = false }: Partial<Scope> = {}): Scope => ({
  law,
  arithmetic,
  wide,
});

/** The scope of the first corpus, whose households keep to what both outside calculators can check. */
export const isNarrow = ({ law, wide }: Scope): boolean => law.year === 2024 && !wide;
