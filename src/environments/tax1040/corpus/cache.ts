/** Corpora are built on other threads, once, and shared by every episode that uses them. */
import { HostError } from "../../../core/errors.js";
import { type Corpus, openCorpus } from "./corpus.js";
import type { Recipe } from "./recipe.js";
import { offThread } from "./threads.js";

/** About 10 MB each. A live episode keeps its own corpus, however long ago the cache let it go. */
const CACHED_CORPORA = 16;

async function buildOffThread(recipe: Recipe): Promise<Corpus> {
  const built = await offThread("build", recipe);
  if ("hostError" in built) throw new HostError(built.hostError);
  return openCorpus(recipe, built);
}

/** Keeps the `capacity` results that were asked for last. A failure is not kept. */
export function recentlyUsed<Input, Output>(capacity: number, make: (input: Input) => Promise<Output>) {
  const kept = new Map<string, Promise<Output>>();
  return (input: Input): Promise<Output> => {
    const name = JSON.stringify(input);
    const result =
      kept.get(name) ??
      make(input).catch((error) => {
        kept.delete(name);
        throw error;
      });
    kept.delete(name);
    kept.set(name, result);
    const [oldest] = kept.keys();
    if (kept.size > capacity && oldest !== undefined) kept.delete(oldest);
    return result;
  };
}

export const loadCorpus: (recipe: Recipe) => Promise<Corpus> = recentlyUsed(CACHED_CORPORA, buildOffThread);
