import { move, transferableSymbol, valueSymbol } from "piscina";
import { HostError } from "../../core/errors.js";
import { buildCorpus, type PackedCorpus } from "./build.js";
import type { Recipe } from "./recipe.js";

/** An error loses its class between threads, so one meant for the user travels as a value. */
export type Built = PackedCorpus | { readonly hostError: string };

export default function build(recipe: Recipe): unknown {
  try {
    const corpus = buildCorpus(recipe);
    return move({ [transferableSymbol]: [corpus.documents.buffer], [valueSymbol]: corpus });
  } catch (error) {
    if (error instanceof HostError) return { hostError: error.message } satisfies Built;
    throw error;
  }
}
