import { once, setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, UnrecoverableError, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { BoundedCache } from "../../core/bounded-cache.js";
import type { Environment } from "../../core/environment.js";
import { HostError, InputError } from "../../core/errors.js";
import { type Attempt, localRunner } from "../play.js";
import { createPlayer, type Player } from "../player.js";
import { redactingReplacer } from "../redact.js";
import { readSettings, type Settings } from "../settings.js";
import {
  ABANDONED,
  corpusDigest,
  JOB_FORMAT_VERSION,
  LEASE_SECONDS,
  leaseKey,
  noticesKey,
  packAttempt,
  QUEUE_NAME,
  QUEUE_PREFIX,
  type RolloutJob,
} from "./protocol.js";
import { connect, queueAddress } from "./redis.js";

/** A dead worker's rollouts go to another within the sum of these two. */
const LOCK_MS = 15_000;
const STALL_CHECK_MS = 3000;
const MOST_WORKERS_OUTLIVED = 5;
const HAND_BACK_MS = 7000;
const MOST_PLAYERS_KEPT = 16;
const THIS_WORKER = `worker ${process.pid} on ${hostname()}`;

export interface WorkerOptions {
  readonly queue: string;
  readonly concurrency: number;
  readonly loadEnvironment: (name: string) => Promise<Environment>;
  /** Used in place of what each run asks for. */
  readonly overrides?: Pick<Settings, "base_url" | "api_key_var">;
  /** Hands the rollouts under way back to the queue, and ends. */
  readonly signal: AbortSignal;
  readonly onNotice?: (message: string) => void;
}

/** Plays queued rollouts until the signal. Rejects if this machine is not fit to play one, which it leaves to others. */
export async function work(options: WorkerOptions): Promise<void> {
  const { queue, concurrency, onNotice } = options;
  const redis = await connect(queue, onNotice);
  const jobs = new JobPlayer(redis, options);
  const worker = new Worker<RolloutJob, string>(QUEUE_NAME, (job, token) => jobs.take(job, token), {
    connection: redis,
    prefix: QUEUE_PREFIX,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MOST_WORKERS_OUTLIVED,
    runRetryDelay: 1000,
  });
  // `connect` reports an outage, once, and a job whose lock was lost in one is played again.
  worker.on("error", () => {});
  onNotice?.(`taking up to ${concurrency} rollouts at once from ${queueAddress(queue)}`);

  if (!jobs.ending.aborted) await once(jobs.ending, "abort");
  await Promise.race([worker.close(), sleep(HAND_BACK_MS, undefined, { ref: false })]);
  redis.disconnect();
  jobs.refusal.signal.throwIfAborted();
}

class JobPlayer {
  readonly refusal = new AbortController();
  readonly ending: AbortSignal;
  readonly #corpus = corpusDigest();
  /** By settings, so that a run's rollouts share one client, and with it one Retry-After. */
  readonly #players = new BoundedCache<string, Player>(MOST_PLAYERS_KEPT);

  constructor(
    private readonly redis: Redis,
    private readonly options: WorkerOptions,
  ) {
    this.ending = AbortSignal.any([options.signal, this.refusal.signal]);
    setMaxListeners(0, this.ending);
  }

  async take(job: Job<RolloutJob, string>, token?: string): Promise<string> {
    if (!(await this.redis.exists(leaseKey(job.data.run_id)))) throw new UnrecoverableError(ABANDONED);
    try {
      const { attempt, apiKey } = await this.#play(job.data);
      if (attempt.stop) attempt.stop.message = `${THIS_WORKER}: ${attempt.stop.message}`;
      const isScored = attempt.played !== undefined && !("error" in attempt.played.result);
      if (isScored || !this.ending.aborted) return packAttempt(attempt, redactingReplacer([apiKey]));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof HostError)) throw error;
      await this.#refuse(job.data.run_id, error);
    }
    await job.moveToWait(token);
    throw new WaitingError();
  }

  async #play(job: RolloutJob): Promise<{ attempt: Attempt; apiKey?: string }> {
    const differs = (what: string, theirs: unknown, ours: unknown) => {
      if (theirs !== ours) throw new InputError(`the run has ${what} ${theirs}, and this worker has ${ours}`);
    };
    differs("job format", job.format_version, JOB_FORMAT_VERSION);
    const environment = await this.options.loadEnvironment(job.env);
    differs(`${job.env} rules version`, job.env_version, environment.version);
    differs("corpus", job.corpus, this.#corpus);

    const settings = { ...readSettings(job.settings), ...this.options.overrides };
    const key = JSON.stringify([job.run_id, settings]);
    const player = this.#players.get(key, () => createPlayer(environment, settings, this.options.onNotice));
    return { attempt: await localRunner(environment, player, settings)(job, this.ending), apiKey: player.apiKey };
  }

  async #refuse(runId: string, error: InputError | HostError): Promise<void> {
    if (this.ending.aborted) return;
    error.message = `${THIS_WORKER} is refused: ${error.message}`;
    this.refusal.abort(error);
    await this.redis.multi().rpush(noticesKey(runId), error.message).expire(noticesKey(runId), LEASE_SECONDS).exec();
  }
}
