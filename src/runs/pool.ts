import { setMaxListeners } from "node:events";
import { setImmediate as nextTick } from "node:timers/promises";
import { HostError } from "../core/errors.js";
import type { Played } from "./format.js";
import type { Runner, Slot } from "./play.js";

/** So many failures with no success between them mean an outage, and going on would only fill the log. */
const MOST_UNSCORED_IN_A_ROW = 100;

export interface PoolOptions {
  readonly lanes: number;
  readonly signal?: AbortSignal;
  record(played: Played): void;
}

/** Keeps `lanes` rollouts under way. The first error stops them all, and is thrown once each has wound up. */
export async function playAll(slots: Iterable<Slot>, runner: Runner, options: PoolOptions): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const remaining = slots[Symbol.iterator]();
  let unscoredInARow = 0;

  const playOne = async (slot: Slot) => {
    const { played, stop } = await runner(slot, signal);
    if (stop) failure.abort(stop);
    if (!played) return;
    options.record(played);
    if (signal.aborted) return;
    unscoredInARow = "error" in played.result ? unscoredInARow + 1 : 0;
    if (unscoredInARow >= MOST_UNSCORED_IN_A_ROW) {
      throw new HostError(`stopped after ${MOST_UNSCORED_IN_A_ROW} unscored rollouts in a row`);
    }
  };
  const lane = async () => {
    for (let next = remaining.next(); !next.done && !signal.aborted; next = remaining.next()) {
      await playOne(next.value).catch((error) => failure.abort(error));
      // A built-in policy never waits for anything, and would keep Ctrl-C from being heard.
      await nextTick();
    }
  };
  await Promise.all(Array.from({ length: options.lanes }, lane));
  failure.signal.throwIfAborted();
}
