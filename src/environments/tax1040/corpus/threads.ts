import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { packageFile } from "../../../core/package.js";
import type { Recipe } from "./recipe.js";
import type { Results } from "./worker.js";

const MAX_THREADS = 8;
const THREAD_IDLE_MS = 30_000;

let pool: Piscina | undefined;

/** Runs one of the worker's jobs. Idle threads do not keep the process alive. */
export function offThread<Job extends keyof Results>(job: Job, recipe: Recipe): Promise<Results[Job]> {
  pool ??= new Piscina({
    filename: pathToFileURL(packageFile("dist/environments/tax1040/corpus/worker.js")).href,
    minThreads: 0,
    maxThreads: Math.min(availableParallelism(), MAX_THREADS),
    idleTimeout: THREAD_IDLE_MS,
  });
  return pool.run(recipe, { name: job });
}
