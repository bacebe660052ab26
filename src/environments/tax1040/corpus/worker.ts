import { move, transferableSymbol, valueSymbol } from "piscina";
import { HostError } from "../../../core/errors.js";
import { buildCorpus, type PackedCorpus, packetsOf } from "./build.js";
import { fingerprintOf } from "./manifest.js";
import type { Recipe } from "./recipe.js";

export interface Results {
  /** An error loses its class between threads, so one meant for the user travels as a value. */
  readonly build: PackedCorpus | { readonly hostError: string };
  readonly fingerprints: string[];
}

export function build(recipe: Recipe): unknown {
  try {
    const corpus = buildCorpus(recipe);
    return move({ [transferableSymbol]: [corpus.documents.buffer], [valueSymbol]: corpus });
  } catch (error) {
    if (error instanceof HostError) return { hostError: error.message };
    throw error;
  }
}

export const fingerprints = (recipe: Recipe): Results["fingerprints"] => packetsOf(recipe).map(fingerprintOf);

/** The pool loads the default export when a thread starts. */
export default build;
