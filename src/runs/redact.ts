/** Anything shorter is a placeholder, such as vLLM's "EMPTY", and replacing it would damage ordinary text. */
const SHORTEST_SECRET = 8;

export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets.reduce<string>(
    (clean, secret) => (secret && secret.length >= SHORTEST_SECRET ? clean.replaceAll(secret, "[redacted]") : clean),
    text,
  );
}

export type Replacer = (key: string, value: unknown) => unknown;

const FREE_TEXT = new Set(["content", "reasoning", "arguments", "completion", "error", "reason"]);

/** For `JSON.stringify`. It touches free text only, so a key that is also a word of some task id does no damage. */
export function redactingReplacer(secrets: readonly (string | undefined)[]): Replacer | undefined {
  if (!secrets.some(Boolean)) return undefined;
  return (key, value) => (typeof value === "string" && FREE_TEXT.has(key) ? redact(value, secrets) : value);
}
