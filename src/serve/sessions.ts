import { declarationsOf, episodeLimits } from "../core/declarations.js";
import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import type { Played } from "../runs/format.js";
import { Attendance } from "./attendance.js";
import { Ended } from "./ended.js";
import { busy } from "./http.js";
import type { Metrics } from "./metrics.js";
import { LIMITS, type Settings } from "./options.js";
import type { RewardMode } from "./payment.js";
import type { RunLog } from "./run-log.js";
import { type Protocol, Session } from "./session.js";
import { Transcript } from "./transcript.js";
import { waitWhile } from "./wait.js";

const LONGEST_SWEEP_SECONDS = 5;
const SHUT_DOWN = "the server shut down";

/** Every session of a server: admits them within the limits, reaps the idle, and records how each ends. */
export class Sessions {
  readonly attendance = new Attendance();
  /** Episodes that are starting, running or being scored. */
  readonly live = { episodes: 0, sandboxes: 0 };
  readonly #byId = new Map<string, Session>();
  readonly #starting = new Map<string, Promise<Session>>();
  readonly #running = new Set<Session>();
  readonly #ended: Ended;
  readonly #sweeper: NodeJS.Timeout;
  #draining = false;
  #isClosed = false;

  constructor(
    private readonly settings: Settings,
    private readonly runLogs: ReadonlyMap<string, RunLog>,
    private readonly metrics: Metrics,
  ) {
    this.#ended = new Ended(settings.maxEpisodes);
    const seconds = Math.min(LONGEST_SWEEP_SECONDS, settings.idleSeconds / 4);
    this.#sweeper = setInterval(() => this.#sweep(), seconds * 1000).unref();
  }

  /** Why no episode can start, if none can. */
  get unavailable(): string | undefined {
    if (this.#draining) return "the server is shutting down";
    for (const { failure } of this.runLogs.values()) if (failure) return failure;
    return undefined;
  }

  /** Counts as a sign of life. */
  find(id: string): Session | Promise<Session> | undefined {
    const session = this.#byId.get(id);
    if (session) session.lastSeen = performance.now();
    return session ?? this.#starting.get(id);
  }

  runningOver(protocol: Protocol): string[] {
    const running = [...this.#byId].filter(([, session]) => session.options.protocol === protocol && !session.hasEnded);
    return running.map(([id]) => id);
  }

  async open(id: string, environment: Environment, taskId: string, protocol: Protocol) {
    if (this.#byId.has(id) || this.#starting.has(id)) throw new InputError("this session already has an episode");
    this.#admit(environment);
    const starting = this.#start(id, environment, taskId, protocol);
    this.#starting.set(id, starting);
    try {
      return await starting;
    } catch (error) {
      this.#count(environment, -1);
      throw error;
    } finally {
      this.#starting.delete(id);
    }
  }

  /** Scores the episode with this id as it stands, if there is one, and frees the id. */
  async finish(id: string): Promise<void> {
    const session = await this.find(id);
    this.forget(id);
    await session?.finish();
  }

  forget(id: string): void {
    this.#byId.delete(id);
    this.#ended.delete(id);
  }

  /** Lets open episodes and then running calls end by themselves, each for a while, and stops the rest. */
  async drain(hurry: AbortSignal): Promise<void> {
    this.#draining = true;
    clearInterval(this.#sweeper);
    await waitWhile(() => this.live.episodes > 0, this.settings.drainSeconds, hurry);
    const isCalling = () => this.#starting.size > 0 || [...this.#running].some(({ calls }) => calls.isBusy);
    await waitWhile(isCalling, LIMITS.lastCallSeconds, hurry);
    this.#isClosed = true;
    for (const session of this.#running) void stop(session, SHUT_DOWN);
    await waitWhile(() => this.#running.size > 0, LIMITS.lastScoreSeconds);
    await Promise.all([...this.#running].map((session) => session.cutShort(SHUT_DOWN)));
  }

  #admit(environment: Environment): void {
    const { maxEpisodes, maxSandboxes } = this.settings;
    const { unavailable } = this;
    if (unavailable) throw busy(503, unavailable);
    if (this.live.episodes >= maxEpisodes) throw busy(429, `the limit of ${maxEpisodes} live episodes is reached`);
    if (declarationsOf(environment).sandboxed && this.live.sandboxes >= maxSandboxes) {
      throw busy(429, `the limit of ${maxSandboxes} live sandboxes is reached`);
    }
    this.#count(environment, 1);
  }

  #count(environment: Environment, change: 1 | -1): void {
    this.live.episodes += change;
    if (declarationsOf(environment).sandboxed) this.live.sandboxes += change;
  }

  async #start(id: string, environment: Environment, taskId: string, protocol: Protocol) {
    const { reward, limits } = this.settings;
    const episode = await environment.start(taskId, { submitTool: true, ...episodeLimits(limits) });
    if (this.#isClosed) {
      await episode.close();
      throw busy(503, SHUT_DOWN);
    }
    const session = new Session(episode, {
      environment,
      protocol,
      reward: protocol === "mcp" ? modeOverMcp(reward) : reward,
      transcript: this.runLogs.has(environment.name) ? new Transcript(episode.task.prompt) : undefined,
      onEnd: (ended, result) => {
        this.#retire(id, ended, result);
        this.#record(ended, result);
      },
    });
    this.#byId.set(id, session);
    this.#running.add(session);
    return session;
  }

  #retire(id: string, session: Session, result: Played["result"]): void {
    this.#running.delete(session);
    this.#count(session.options.environment, -1);
    if (this.#byId.get(id) !== session) return;
    for (const dropped of this.#ended.add(id, session, result)) this.#byId.delete(dropped);
  }

  #record(session: Session, result: Played["result"]): void {
    const { task } = session;
    const env = session.options.environment.name;
    if (!this.attendance.counts(session)) {
      this.metrics.episodes.add(`env="${env}",outcome="looked"`);
      return;
    }
    if ("error" in result) {
      this.metrics.episodes.add(`env="${env}",outcome="unscored"`);
      this.settings.log({ level: "warn", event: "episode_unscored", env, id: task.id, reason: result.error });
    } else {
      this.metrics.episodes.add(`env="${env}",outcome="scored"`);
      this.metrics.rewards.add(`env="${env}"`, result.grade.reward);
      this.settings.log({ level: "debug", event: "episode_scored", env, id: task.id, reward: result.grade.reward });
    }
    const runLog = this.runLogs.get(env);
    const transcript = session.options.transcript?.messages.splice(0) ?? [];
    runLog?.add({ task, result, transcript, startedAt: session.startedAt });
    if (runLog?.failure) this.settings.log({ level: "error", event: "run_log_failed", env, reason: runLog.failure });
  }

  #sweep(): void {
    const { idleSeconds } = this.settings;
    const cutoff = performance.now() - idleSeconds * 1000;
    for (const [id, session] of this.#byId) {
      if (session.lastSeen > cutoff || session.calls.isBusy) continue;
      this.forget(id);
      void stop(session, `the client was silent for ${idleSeconds} s`);
    }
    for (const runLog of this.runLogs.values()) runLog.flush();
  }
}

/** An agent may show its model all that comes over MCP, so the sealed share never does. */
const modeOverMcp = (mode: RewardMode): RewardMode => (mode.startsWith("dense") ? mode : "delta");

/** A client of these has no need to say goodbye. Any other that did not was cut off. */
const LEAVES_QUIETLY: readonly Protocol[] = ["mcp", "openenv-http"];

function stop(session: Session, reason: string): Promise<unknown> {
  return LEAVES_QUIETLY.includes(session.options.protocol) ? session.finish() : session.abandon(reason);
}
