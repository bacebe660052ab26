/** Anything shorter is a placeholder, such as vLLM's "EMPTY", and replacing it would damage ordinary text. */
const SHORTEST_SECRET = 8;

export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets.reduce<string>(
    (clean, secret) => (secret && secret.length >= SHORTEST_SECRET ? clean.replaceAll(secret, "[redacted]") : clean),
    text,
  );
}
