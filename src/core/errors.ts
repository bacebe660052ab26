/** Bad usage or input. The command prints the message alone and exits 2; servers answer 4xx. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** This machine cannot do the job (no sandbox, a full disk). The message says how to mend it; the command exits 1. */
export class HostError extends Error {
  override readonly name = "HostError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For values that our own invariants guarantee: a miss is a bug of ours, and must be loud. */
export function required<T>(value: T | undefined | null, what: string): T {
  if (value === undefined || value === null) throw new Error(`internal error: missing ${what}`);
  return value;
}
