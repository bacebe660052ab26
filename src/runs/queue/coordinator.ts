import { setTimeout as sleep } from "node:timers/promises";
import { type JobType, Queue } from "bullmq";
import type { Redis } from "ioredis";
import { HostError, messageOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import type { Attempt, Runner, Slot } from "../play.js";
import {
  ABANDONED,
  corpusDigest,
  JOB_FORMAT_VERSION,
  LEASE_SECONDS,
  leaseKey,
  noticesKey,
  QUEUE_NAME,
  QUEUE_PREFIX,
  type QueuedRun,
  type RolloutJob,
  unpackAttempt,
} from "./protocol.js";
import { connect, queueAddress } from "./redis.js";

const POLL_MS = 25;
const AUDIT_MS = 2000;
const TIDY_MS = 5000;
/** How long a result waits in Redis for a coordinator that has died. */
const KEEP_RESULTS = { age: 7 * 24 * 3600 };
const ENDED: JobType[] = ["completed", "failed"];
const ANY_STATE: JobType[] = [...ENDED, "waiting", "active"];

/** Lends `use` a runner whose rollouts are played by workers. */
export async function coordinate(
  url: string,
  run: QueuedRun,
  use: (runner: Runner) => Promise<void>,
  onNotice?: (message: string) => void,
): Promise<void> {
  const redis = await connect(url, onNotice);
  const coordinator = new Coordinator(redis, run, queueAddress(url), onNotice);
  try {
    await use(coordinator.play);
  } finally {
    await coordinator.close();
    redis.disconnect();
  }
}

interface Awaited {
  readonly slot: Slot;
  readonly resolve: (attempt: Attempt) => void;
}

/**
 * The run folder is the record, and Redis only a means of transport. A rollout's job id is fixed, so sending it again
 * is harmless; whatever Redis forgets is sent again; and a result is deleted there only after it is on disk.
 */
class Coordinator {
  readonly #queue: Queue<RolloutJob, string>;
  readonly #corpus = corpusDigest();
  readonly #awaited = new Map<string, Awaited>();
  readonly #unsent = new Set<string>();
  /** Handed to the pool, which writes each to disk before this can poll again, or else stops. */
  #delivered: string[] = [];
  #signal: AbortSignal | undefined;
  #polling: Promise<void> | undefined;
  #failure: HostError | undefined;
  #closed = false;
  #hadWorkers = true;

  constructor(
    private readonly redis: Redis,
    private readonly run: QueuedRun,
    private readonly address: string,
    private readonly onNotice?: (message: string) => void,
  ) {
    this.#queue = new Queue(QUEUE_NAME, { connection: redis, prefix: QUEUE_PREFIX });
    // `connect` reports an outage, once.
    this.#queue.on("error", () => {});
  }

  readonly play: Runner = async (slot, signal) => {
    if (this.#failure) return { stop: this.#failure };
    if (!this.#polling) {
      this.#signal = signal;
      signal.addEventListener("abort", () => this.#giveUp({}));
      this.#polling = this.#poll().catch((error) => {
        this.#failure = new HostError(`the queue at ${this.address} failed: ${messageOf(error)}`);
        this.#giveUp({ stop: this.#failure });
      });
    }
    const jobId = `${this.run.run_id}_${sha256(slot.id).slice(0, 24)}_${slot.repeat}`;
    this.#unsent.add(jobId);
    return new Promise((resolve) => this.#awaited.set(jobId, { slot, resolve }));
  };

  /** After an early stop, rollouts under way go on, and their results wait for `--resume`. */
  async close(): Promise<void> {
    this.#closed = true;
    const tidy = async () => {
      await this.#polling;
      await this.redis.del(leaseKey(this.run.run_id), noticesKey(this.run.run_id));
      await this.#remove(await this.#jobIds(this.#signal?.aborted ? ["waiting"] : ANY_STATE));
      await this.#queue.close();
    };
    // With Redis away, leftovers must not hold up the end: they expire, or workers drop them.
    await Promise.race([tidy().catch(() => {}), sleep(TIDY_MS, undefined, { ref: false })]);
  }

  #giveUp(attempt: Attempt): void {
    for (const { resolve } of this.#awaited.values()) resolve(attempt);
    this.#awaited.clear();
    this.#unsent.clear();
  }

  async #poll(): Promise<void> {
    // An earlier sitting's jobs may name an endpoint that has since moved.
    await this.#remove(await this.#jobIds(["waiting", "failed"]));
    const stale = new Set(await this.#jobIds(["completed", "active"]));
    for (let auditedAt = 0; !this.#closed; await sleep(POLL_MS)) {
      if (Date.now() - auditedAt > AUDIT_MS) {
        await this.#audit();
        auditedAt = Date.now();
      }
      await this.#send();
      if (!this.#signal?.aborted) await this.#remove(this.#delivered.splice(0));
      const ended = (await this.#jobIds(ENDED)).filter((jobId) => this.#awaited.has(jobId));
      await Promise.all(ended.map((jobId) => this.#collect(jobId, stale.delete(jobId))));
    }
  }

  async #send(): Promise<void> {
    const { run_id, env, env_version, settings } = this.run;
    const shared = { format_version: JOB_FORMAT_VERSION, run_id, env, env_version, corpus: this.#corpus, settings };
    const jobs = [...this.#unsent].flatMap((jobId) => {
      const slot = this.#awaited.get(jobId)?.slot;
      const opts = { jobId, removeOnComplete: KEEP_RESULTS, removeOnFail: KEEP_RESULTS };
      return slot ? [{ name: env, data: { ...shared, ...slot }, opts }] : [];
    });
    this.#unsent.clear();
    if (jobs.length > 0) await this.#queue.addBulk(jobs);
  }

  /** `stale` marks a job of an earlier sitting, whose failure says nothing about this one. */
  async #collect(jobId: string, stale: boolean): Promise<void> {
    const job = await this.#queue.getJob(jobId);
    const awaited = this.#awaited.get(jobId);
    if (!job || !awaited) return;
    const attempt = job.returnvalue ? unpackAttempt(job.returnvalue) : failedAttempt(awaited.slot, job.failedReason);
    const scored = attempt.played !== undefined && "grade" in attempt.played.result;
    if (job.failedReason === ABANDONED || (stale && !scored)) {
      await this.#remove([jobId]);
      this.#unsent.add(jobId);
      return;
    }
    this.#awaited.delete(jobId);
    this.#delivered.push(jobId);
    awaited.resolve(attempt);
  }

  /** Renews the lease, finds jobs that Redis has lost, and passes on what workers have to say. */
  async #audit(): Promise<void> {
    const { run_id } = this.run;
    await this.redis.set(leaseKey(run_id), "", "EX", LEASE_SECONDS);
    const known = new Set(await this.#jobIds(ANY_STATE));
    for (const jobId of this.#awaited.keys()) if (!known.has(jobId)) this.#unsent.add(jobId);

    const notices = await this.redis.lrange(noticesKey(run_id), 0, -1);
    await this.redis.ltrim(noticesKey(run_id), notices.length, -1);
    for (const notice of notices) this.onNotice?.(notice);
    const hasWorkers = (await this.#queue.getWorkersCount()) > 0;
    if (this.#hadWorkers && !hasWorkers) this.onNotice?.(`waiting for: ledgergym worker --queue ${this.address}`);
    this.#hadWorkers = hasWorkers;
  }

  async #jobIds(states: JobType[]): Promise<string[]> {
    return (await this.#queue.getRanges(states, 0, -1)).filter((jobId) => jobId.startsWith(this.run.run_id));
  }

  async #remove(jobIds: readonly string[]): Promise<void> {
    await Promise.all(jobIds.map((jobId) => this.#queue.remove(jobId)));
  }
}

/** BullMQ fails a job that has outlived several workers, or whose worker met a bug. */
function failedAttempt({ id, repeat }: Slot, reason: string): Attempt {
  const result = { error: `no worker could finish it: ${reason}` };
  return { played: { task: { id, labels: {} }, repeat, transcript: [], result, startedAt: Date.now() } };
}
