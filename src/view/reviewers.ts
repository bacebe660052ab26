import { availableParallelism } from "node:os";
import type { Environment } from "../core/environment.js";
import { type Reviewer, startReviewer } from "../report/review.js";

/** A core is left to the server, the browser and any run that is under way. */
const THREADS = Math.max(1, Math.min(8, availableParallelism() - 1));

/** One set of threads for each environment, shared by all of its runs. */
export class Reviewers {
  readonly #started = new Map<Environment, Reviewer>();

  of(environment: Environment): Reviewer {
    const reviewer = this.#started.get(environment) ?? startReviewer(environment, THREADS);
    this.#started.set(environment, reviewer);
    return reviewer;
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#started.values(), (reviewer) => reviewer.close()));
  }
}
