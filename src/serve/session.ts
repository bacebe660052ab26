import type { Environment, Episode, Outcome, Step } from "../core/environment.js";
import { messageOf } from "../core/errors.js";
import type { Played } from "../runs/format.js";
import { busy } from "./http.js";
import { LIMITS, type RewardMode } from "./options.js";
import type { Transcript } from "./transcript.js";

/** A step, and what the reward mode pays for it. Only `paid` ever reflects the sealed share. */
export interface PaidStep {
  readonly step: Step;
  readonly paid: number | null;
}

/** How an episode ended, less its bulky workspace. */
export type Verdict = Omit<Outcome, "workspace"> | { readonly error: string };

export interface SessionOptions {
  readonly environment: Environment;
  readonly episode: Episode;
  readonly protocol: "ors" | "mcp";
  readonly reward: RewardMode;
  readonly transcript: Transcript | undefined;
  /** Called once, when the episode has freed what it held. */
  readonly onEnd: (session: Session, result: Played["result"]) => void;
}

/** One client's episode: its calls run in turn and once each, and it ends once. */
export class Session {
  readonly environment: Environment;
  readonly episode: Episode;
  readonly startedAt = Date.now();
  /** On the monotonic clock. */
  lastSeen = performance.now();
  readonly #calls = new Map<string, Promise<PaidStep>>();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #last: PaidStep | undefined;
  #fault: string | undefined;
  #verdict: Promise<Verdict> | undefined;

  constructor(readonly options: SessionOptions) {
    this.environment = options.environment;
    this.episode = options.episode;
  }

  get isCalling(): boolean {
    return this.#waiting > 0;
  }

  get hasCalled(): boolean {
    return this.#calls.size > 0;
  }

  /** The result of a recent call, running or done. */
  replay(callId: string): Promise<PaidStep> | undefined {
    return this.#calls.get(callId);
  }

  /** Rejects only for a fault of ours, which leaves the episode unscored. */
  call(callId: string, tool: string, input: unknown): Promise<PaidStep> {
    if (this.#waiting >= LIMITS.calls) throw busy(429, `this episode already has ${LIMITS.calls} calls waiting`);
    this.#waiting += 1;
    const result = this.#queue.then(() => this.#run(callId, tool, input));
    const settled = () => {
      this.#waiting -= 1;
      this.lastSeen = performance.now();
    };
    this.#queue = result.then(settled, settled);
    this.#calls.set(callId, result);
    if (this.#calls.size > LIMITS.calls) this.#calls.delete(this.#calls.keys().next().value ?? "");
    return result;
  }

  /** Scores the episode as it stands. */
  finish(): Promise<Verdict> {
    this.#verdict ??= this.#end();
    return this.#verdict;
  }

  /** Stops the episode without a score, unless it already has one. */
  async abandon(reason: string): Promise<Verdict> {
    if (!this.#verdict) this.#fault = reason;
    return this.finish();
  }

  async #run(callId: string, tool: string, input: unknown): Promise<PaidStep> {
    if (this.#fault !== undefined) throw new Error(this.#fault);
    if (this.#verdict) return this.#afterTheEnd();
    try {
      const step = await this.episode.call(tool, input);
      this.options.transcript?.add(callId, tool, input, step);
      const paid = await this.#pay(step);
      if (this.#fault !== undefined) throw new Error(this.#fault);
      this.#last = { step, paid };
      if (step.finished) await this.finish();
      return this.#last;
    } catch (error) {
      await this.abandon(`the environment failed: ${messageOf(error)}`);
      throw new Error(this.#fault ?? "the episode ended during this call");
    }
  }

  async #pay(step: Step): Promise<number | null> {
    if (this.options.reward === "delta") return step.reward;
    if (this.options.reward === "sealed" && this.episode.sealedScore) return this.episode.sealedScore();
    return step.score;
  }

  /** Moves neither a sum of rewards nor the last of them. */
  #afterTheEnd(): PaidStep {
    const { score = 0, metadata = {} } = this.#last?.step ?? {};
    const step = {
      output: "The episode is over, and this call was not run.",
      isError: true,
      reward: null,
      score,
      finished: true,
      metadata: "delta" in metadata ? { ...metadata, delta: 0 } : metadata,
    };
    return { step, paid: this.options.reward === "delta" ? null : (this.#last?.paid ?? 0) };
  }

  async #end(): Promise<Verdict> {
    const result = await this.#result();
    this.options.onEnd(this, result);
    return "error" in result ? result : { grade: result.grade, completion: result.completion, details: result.details };
  }

  async #result(): Promise<Played["result"]> {
    try {
      try {
        return this.#fault === undefined ? await this.episode.finish() : { error: this.#fault };
      } finally {
        await this.episode.close();
      }
    } catch (error) {
      return { error: this.#fault ?? `the environment failed: ${messageOf(error)}` };
    }
  }
}
