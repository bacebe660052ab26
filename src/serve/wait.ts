import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 25;

/** Returns when the condition ends, the time is up or `hurry` is aborted. */
export async function waitWhile(condition: () => boolean, seconds: number, hurry?: AbortSignal): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  while (condition() && !hurry?.aborted && performance.now() < deadline) await sleep(POLL_MS);
}
