import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Environment } from "../core/environment.js";
import { messageOf } from "../core/errors.js";
import { type Digest, digestOf } from "../report/digest.js";
import { type Glossary, glossaryOf } from "../report/glossary.js";
import { environmentProblem, floorSampler, reviewBatchSize, reviewWarning, workOf } from "../report/review.js";
import { inBatches, mapInOrder } from "../rows/in-order.js";
import { rolloutKey } from "../runs/format.js";
import { isRunLive } from "../runs/lock.js";
import { type Entry, newCursor, type Position, RunReader } from "../runs/reader.js";
import type { RolloutText, RunStatus, ViewedRun } from "./api.js";
import type { Log } from "./loaded-log.js";
import type { Reviewers } from "./reviewers.js";
import { rolloutText } from "./rollout-text.js";

const WARNINGS_KEPT = 10;

/** A run folder, kept up to date. Only digests stay in memory; text is read again when a page asks for it. */
export class FollowedRun implements ViewedRun {
  revision = 0;
  digests: Digest[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #positions = new Map<string, Position>();
  /** The rollouts on whose tasks the cheap policies play. */
  readonly #sampled = new WeakSet<Digest>();
  readonly #glossary: Glossary;
  #isSampled: ReturnType<typeof floorSampler>;
  readonly #cursor = newCursor();
  readonly #warnings = new Set<string>();
  #waiting: Digest[] = [];
  #undiagnosed = 0;
  #isLive = false;
  #isLoading = true;
  #isDiagnosing = false;
  #wantsDiagnosis = false;

  constructor(
    private readonly name: string,
    private readonly reader: Log,
    private readonly environment: Environment | undefined,
    private readonly reviewers: Reviewers,
    private readonly signal: AbortSignal,
  ) {
    this.#glossary = glossaryOf(environment);
    this.#isSampled = floorSampler(environment);
  }

  get status(): RunStatus {
    return {
      name: this.name,
      manifest: this.reader.manifest,
      glossary: this.#glossary,
      live: this.#isLive,
      loading: this.#isLoading,
      undiagnosed: this.#undiagnosed,
      warnings: [...this.#warnings],
      regrade: null,
    };
  }

  /** Reads what has been added to the log. One call at a time. */
  async refresh(): Promise<void> {
    const before = JSON.stringify(this.status);
    const options = { onWarning: (warning: string) => this.#warn(warning), onRestart: () => this.#forget() };
    try {
      for await (const entry of this.reader.follow(this.#cursor, options)) {
        if (this.signal.aborted) return;
        this.#add(entry);
      }
    } catch (error) {
      this.#warn(messageOf(error));
    }
    this.#isLive = this.reader instanceof RunReader && isRunLive(this.reader.folder);
    this.#isLoading = false;
    if (JSON.stringify(this.status) !== before) this.revision += 1;
    if (this.#wantsDiagnosis) this.diagnose();
  }

  diagnose(): void {
    this.#wantsDiagnosis = true;
    // Reading comes first, since the scores need nothing else.
    if (this.#isLoading || this.#isDiagnosing || this.#waiting.length === 0) return;
    const digests = this.#waiting;
    this.#waiting = [];
    this.#isDiagnosing = true;
    this.#diagnoseAll(digests)
      .catch((error) => this.#warn(`some rollouts have no diagnosis: ${messageOf(error)}`))
      .finally(() => {
        this.#isDiagnosing = false;
        this.#undiagnosed = this.#waiting.length;
        this.revision += 1;
      });
  }

  async textOf(digest: Digest): Promise<RolloutText | string> {
    const rollout = await this.#read(digest);
    return rollout
      ? rolloutText(this.reader, this.environment, rollout)
      : "The log has changed, and is being read again.";
  }

  /** As in a report, a rollout's first scored line counts, or else its last unscored one. */
  #add({ rollout, offset, length }: Entry): void {
    const index = this.#indexes.get(rolloutKey(rollout)) ?? this.digests.length;
    if (this.digests[index]?.grade) return;
    const digest = digestOf(rollout);
    this.#indexes.set(rolloutKey(rollout), index);
    if (this.#isSampled(digest)) this.#sampled.add(digest);
    this.#positions.set(rolloutKey(rollout), { offset, length });
    this.digests[index] = digest;
    if (digest.grade) {
      this.#waiting.push(digest);
      this.#undiagnosed += 1;
    }
    this.revision += 1;
  }

  #forget(): void {
    this.digests = [];
    this.#waiting = [];
    this.#indexes.clear();
    this.#positions.clear();
    this.#isSampled = floorSampler(this.environment);
    this.#warnings.clear();
    this.#undiagnosed = 0;
    this.revision += 1;
  }

  #warn(warning: string): void {
    if (this.#warnings.size < WARNINGS_KEPT) this.#warnings.add(warning);
  }

  /** Undefined where `--resume` has replaced the log, so that the line is no longer where it was. */
  async #read(digest: Digest) {
    const position = this.#positions.get(rolloutKey(digest));
    const rollout = position && (await this.reader.rolloutAt(position).catch(() => undefined));
    return rollout && rolloutKey(rollout) === rolloutKey(digest) ? rollout : undefined;
  }

  async #workOf(digest: Digest) {
    const rollout = await this.#read(digest);
    return rollout ? workOf(rollout, this.#sampled.has(digest)) : null;
  }

  async #diagnoseAll(digests: readonly Digest[]): Promise<void> {
    const { environment } = this;
    const problem = environmentProblem(this.reader.manifest, environment);
    if (problem || !environment) throw new Error(problem);
    const reviewer = this.reviewers.of(environment);
    // Failures first, since they are what the charts of mistakes wait for.
    const queue = digests.toSorted((a, b) => Number(a.grade?.exact) - Number(b.grade?.exact));
    const concurrency = Math.min(reviewer.concurrency, availableParallelism());
    const results = mapInOrder(inBatches(queue, reviewBatchSize(environment)), concurrency, async (batch) => {
      const work = await Promise.all(batch.map((digest) => this.#workOf(digest)));
      return { batch, reviews: await reviewer.run({ regrade: false, explain: !this.reader.scoresOnly, work }) };
    });
    for await (const { batch, reviews } of results) {
      if (this.signal.aborted) return;
      for (const [index, digest] of batch.entries()) {
        digest.diagnosis = reviews[index]?.diagnosis;
        digest.cheap = reviews[index]?.cheap;
      }
      const shortfall = reviews.map(reviewWarning).find(Boolean);
      if (shortfall) this.#warn(shortfall);
      this.#undiagnosed = Math.max(0, this.#undiagnosed - batch.length);
      this.revision += 1;
      await setImmediate();
    }
  }
}
