import {
  denseOf,
  type Environment,
  type Episode,
  type Outcome,
  type Step,
  type Task,
  type ToolSpec,
} from "../core/environment.js";
import { messageOf, required } from "../core/errors.js";
import type { Played } from "../runs/format.js";
import { Calls } from "./calls.js";
import { LIMITS } from "./options.js";
import { type PaidStep, Payer, type RewardMode } from "./payment.js";
import type { Transcript } from "./transcript.js";

/** How an episode ended, less its bulky workspace. */
export type Verdict = Omit<Outcome, "workspace"> | { readonly error: string };

export type Protocol = "ors" | "mcp" | "openenv-socket" | "openenv-http";

export interface SessionOptions {
  readonly environment: Environment;
  readonly protocol: Protocol;
  readonly reward: RewardMode;
  /** Runs each engine on the sealed cases straight away, for clients that leave no time to do it at the end. */
  readonly sealsEarly?: boolean;
  readonly transcript: Transcript | undefined;
  /** Called once, when the episode has freed what it held. */
  readonly onEnd: (session: Session, result: Played["result"]) => void;
}

/** One client's episode. It ends once, and then holds only what a late request could ask for. */
export class Session {
  readonly task: Task;
  readonly tools: readonly ToolSpec[];
  readonly startedAt = Date.now();
  /** On the monotonic clock. */
  lastSeen = performance.now();
  steps = 0;
  readonly calls = new Calls(() => {
    this.lastSeen = performance.now();
  });
  readonly #payer: Payer;
  #episode: Episode | undefined;
  /** "stepping" while the score may be about to move, and "finished" once it cannot. */
  #stage: "idle" | "stepping" | "finished" = "idle";
  #fault: string | undefined;
  #verdict: Promise<Verdict> | undefined;
  #clients = 0;
  #desertion: NodeJS.Timeout | undefined;

  constructor(
    episode: Episode,
    readonly options: SessionOptions,
  ) {
    this.task = episode.task;
    this.tools = episode.tools;
    this.#episode = episode;
    this.#payer = new Payer(options.reward);
  }

  get hasEnded(): boolean {
    return this.#verdict !== undefined;
  }

  /** Rejects if it is cancelled, or for a fault of ours, which leaves the episode unscored. */
  call(callId: string, tool: string, input: unknown): Promise<PaidStep> {
    let step: Step | undefined;
    return this.calls.add(callId, async (signal) => {
      const episode = this.#episode;
      if (this.#fault !== undefined) throw new Error(this.#fault);
      if (this.#verdict || !episode) return this.#payer.payNothing();
      try {
        // If it was the payment that was cancelled, only that is done again.
        step ??= await this.#step(episode, { callId, tool, input }, signal);
        if (this.options.sealsEarly) await episode.sealedScore?.({ signal }).catch(() => {});
        const paid = await this.#payer.pay(step, episode, { signal });
        if (this.#fault !== undefined) throw new Error(this.#fault);
        if (step.finished) await this.finish();
        return paid;
      } catch (error) {
        signal.throwIfAborted();
        await this.abandon(`the environment failed: ${messageOf(error)}`);
        throw new Error(this.#fault ?? "the episode ended during this call");
      }
    });
  }

  /**
   * Counts a client as waiting, until it calls the function that this returns. Work that has had nobody waiting for
   * it for a few seconds gives up its grader.
   */
  attend(): () => void {
    this.#clients += 1;
    clearTimeout(this.#desertion);
    return () => {
      this.#clients -= 1;
      if (this.#clients > 0 || !this.#episode || !(this.calls.isBusy || this.#verdict)) return;
      const giveUp = () => (this.#verdict ? void this.cutShort("the client left") : this.calls.cancel());
      this.#desertion = setTimeout(giveUp, LIMITS.desertionSeconds * 1000).unref();
    };
  }

  /** Scores the episode as it stands. */
  finish(): Promise<Verdict> {
    this.#verdict ??= this.#end();
    return this.#verdict;
  }

  /** Stops the episode without a score, unless it already has its last one. */
  abandon(reason: string): Promise<Verdict> {
    if (this.#verdict) return this.#verdict;
    if (this.#stage !== "finished") this.#fault = reason;
    return this.cutShort(reason);
  }

  /** Stops its graders at once. The score stands, without a sealed one, unless a call was about to move it. */
  cutShort(reason: string): Promise<Verdict> {
    if (this.#stage === "stepping") this.#fault ??= reason;
    const verdict = this.finish();
    // A failure to close is reported in the verdict.
    this.#episode?.close().catch(() => {});
    return verdict;
  }

  async #step(episode: Episode, call: { callId: string; tool: string; input: unknown }, signal: AbortSignal) {
    const { callId, tool, input } = call;
    let step: Step | undefined;
    this.#stage = "stepping";
    try {
      step = await episode.call(tool, input, { signal });
    } finally {
      this.#stage = step?.finished ? "finished" : "idle";
    }
    this.steps += 1;
    this.options.transcript?.add(callId, tool, input, step);
    return step;
  }

  async #end(): Promise<Verdict> {
    const result = await this.#result(required(this.#episode, "episode"));
    this.#episode = undefined;
    clearTimeout(this.#desertion);
    this.options.onEnd(this, result);
    if ("error" in result) return result;
    const { grade, completion, details } = result;
    return { grade: { ...grade, dense: denseOf(grade) }, completion, details };
  }

  async #result(episode: Episode): Promise<Played["result"]> {
    try {
      try {
        const outcome = this.#fault === undefined ? await episode.finish() : undefined;
        return outcome && this.#fault === undefined ? outcome : { error: String(this.#fault) };
      } finally {
        await episode.close();
      }
    } catch (error) {
      return { error: this.#fault ?? `the environment failed: ${messageOf(error)}` };
    }
  }
}
