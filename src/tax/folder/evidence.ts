import type { Paper } from "../documents/paper.js";

/** Some papers, and what a preparer concludes from them. The conclusions are for worked solutions, never for a prompt. */
export interface Evidence {
  readonly papers: readonly Paper[];
  readonly conclusions: readonly string[];
}

export const joined = (parts: readonly Evidence[]): Evidence => ({
  papers: parts.flatMap(({ papers }) => papers),
  conclusions: parts.flatMap(({ conclusions }) => conclusions),
});

/** Whole dollars, in cents. */
export const centsOf = (dollars: number): bigint => BigInt(dollars) * 100n;
