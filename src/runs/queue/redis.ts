import { Redis } from "ioredis";
import { HostError, InputError, messageOf } from "../../core/errors.js";

const LONGEST_RECONNECT_MS = 2000;

/** Without the password. */
export function queueAddress(url: string): string {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new InputError("--queue must be a Redis address, such as redis://127.0.0.1:6379");
  }
  const { protocol, host, pathname } = new URL(url);
  if (!/^\/?\d*$/.test(pathname)) throw new InputError("the path of --queue must be a database number, such as /2");
  return `${protocol}//${host}${pathname}`;
}

/** Fails at once if Redis is not there. Once connected, it waits out any outage, and commands wait with it. */
export async function connect(url: string, onNotice?: (message: string) => void): Promise<Redis> {
  const address = queueAddress(url);
  let everReady = false;
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: (attempt) => (everReady ? Math.min(100 * attempt, LONGEST_RECONNECT_MS) : null),
  });
  try {
    await new Promise((resolve, reject) => redis.once("ready", resolve).on("error", reject));
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new HostError(`cannot use the queue at ${address}: ${cause}`);
  }
  everReady = true;
  let lost = false;
  redis.on("reconnecting", () => {
    if (!lost) onNotice?.(`lost the queue at ${address}; waiting for it to come back`);
    lost = true;
  });
  redis.on("ready", () => {
    if (lost) onNotice?.("the queue is back");
    lost = false;
  });
  return redis;
}
