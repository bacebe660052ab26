import { scryptSync } from "node:crypto";
import { InputError } from "./errors.js";

export interface HiddenSeed {
  /** Seeds the generator. Never written anywhere. */
  readonly seed: string;
  /** Goes into task ids, so that grading under another secret is refused. */
  readonly fingerprint: string;
}

const derived = new Map<string, HiddenSeed>();

/** Reads a hidden split's secret. Both parts come from scrypt, so neither an id nor a task makes guessing cheap. */
export function hiddenSeed(variable: string, expectedFingerprint?: string): HiddenSeed {
  const secret = process.env[variable]?.trim();
  if (!secret) throw new InputError(`the hidden split needs a secret: set ${variable} to a long random string`);
  const cacheKey = `${variable}=${secret}`;
  let hidden = derived.get(cacheKey);
  if (!hidden) {
    const key = scryptSync(secret, `ledgergym ${variable}`, 36, { N: 2 ** 15, maxmem: 2 ** 26 }).toString("hex");
    hidden = { fingerprint: key.slice(0, 8), seed: key.slice(8) };
    derived.set(cacheKey, hidden);
  }
  if (expectedFingerprint !== undefined && expectedFingerprint !== hidden.fingerprint) {
    throw new InputError(`this hidden task was made with another secret than the one in ${variable}`);
  }
  return hidden;
}
