import { episodeLimits } from "../core/declarations.js";
import type { Environment } from "../core/environment.js";
import { HostError, InputError, messageOf } from "../core/errors.js";
import { AgentLoop } from "./agent-loop.js";
import type { Played, Rollout } from "./format.js";
import { ModelFault } from "./model/fault.js";
import type { Player } from "./player.js";
import { limitsIn, type Settings } from "./settings.js";

export type Slot = Pick<Rollout, "id" | "repeat">;

export interface Attempt {
  /** Absent if it was stopped before the model had said anything worth keeping. */
  readonly played?: Played;
  /** Why no other rollout should start: a bad key, or no credit. */
  readonly stop?: InputError | HostError;
}

/** Plays rollouts, here or elsewhere. Rejects only where it cannot start an episode at all. */
export type Runner = (slot: Slot, signal: AbortSignal) => Promise<Attempt>;

export function localRunner(environment: Environment, player: Player, settings: Settings): Runner {
  return async ({ id, repeat }, signal) => {
    const startedAt = Date.now();
    const episode = await environment.start(id, episodeLimits(limitsIn(settings)));
    // A failure to close is reported by the awaited call below.
    const interrupt = () => episode.close().catch(() => {});
    signal.addEventListener("abort", interrupt);

    let stop: Attempt["stop"];
    const reply: Player["reply"] = (turn) =>
      player.reply(turn, signal).catch((error) => {
        if (!signal.aborted && (error instanceof InputError || error instanceof HostError)) stop = error;
        throw error;
      });
    const loop = new AgentLoop(episode, { reply }, settings, signal);
    const result = await loop.run().catch((error) => ({ error: signal.aborted ? "interrupted" : explain(error) }));
    signal.removeEventListener("abort", interrupt);
    await episode.close();

    if ((stop || signal.aborted) && loop.turns === 0) return { stop };
    const { transcript, tokens, retries, notices, ending = "fault" } = loop;
    const truncation = ending === "done" || ending === "finished" || ending === "fault" ? null : ending;
    const end_reason = "error" in result ? (signal.aborted ? "interrupted" : "fault") : ending;
    const course = { end_reason, retries, notices } as const;
    const task = { id, labels: episode.task.labels };
    const times = { startedAt, endedAt: Date.now() };
    return { stop, played: { task, repeat, transcript, result, truncation, course, tokens, ...times } };
  };
}

function explain(error: unknown): string {
  if (error instanceof ModelFault && error.kind === "context") {
    return `the task does not fit the model's context; enlarge that or lower --max-tokens (${error.message})`;
  }
  const expected = error instanceof ModelFault || error instanceof InputError || error instanceof HostError;
  return expected ? error.message : `fault in ledgergym: ${messageOf(error)}`;
}
