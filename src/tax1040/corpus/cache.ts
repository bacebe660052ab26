/** Corpora are built on other threads, once, and shared by every episode that uses them. */
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { HostError } from "../../core/errors.js";
import { packageFile } from "../../core/package.js";
import { type Corpus, openCorpus } from "./corpus.js";
import type { Recipe } from "./recipe.js";
import type { Built } from "./worker.js";

/** About 15 MB each. A live episode keeps its own corpus, however long ago the cache let it go. */
const CACHED_CORPORA = 12;
const MAX_THREADS = 8;
const THREAD_IDLE_MS = 30_000;

let pool: Piscina<Recipe, Built> | undefined;

async function buildOffThread(recipe: Recipe): Promise<Corpus> {
  pool ??= new Piscina({
    filename: pathToFileURL(packageFile("dist/tax1040/corpus/worker.js")).href,
    minThreads: 0,
    maxThreads: Math.min(availableParallelism(), MAX_THREADS),
    idleTimeout: THREAD_IDLE_MS,
  });
  const built = await pool.run(recipe);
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
