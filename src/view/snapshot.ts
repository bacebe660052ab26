/** The runs inside a self-contained report. */
import type { Digest } from "../report/digest.js";
import type { Library, RolloutText, RunStatus } from "./api.js";

export const SNAPSHOT_ELEMENT = "snapshot";

export interface SnapshotRun {
  readonly status: RunStatus;
  readonly digests: readonly (Digest & { readonly text: RolloutText | string })[];
}

/** Values under these keys recur from rollout to rollout, so each is written once. */
const RECURRING = new Set(["labels", "grade", "diagnosis", "tokens", "text", "content", "cheap", "url", "file_data"]);

export function packSnapshot(runs: readonly SnapshotRun[]): string {
  const indexes = new Map<string, number>();
  function refer(this: unknown, key: string, value: unknown): unknown {
    if (!RECURRING.has(key) || value === undefined) return value;
    const json = JSON.stringify(value, refer);
    if (!indexes.has(json)) indexes.set(json, indexes.size);
    return indexes.get(json);
  }
  const body = JSON.stringify(runs, refer);
  // One value a line, each after those it refers to. No "<" is left, so nothing can close the element that holds this.
  return [...indexes.keys(), body].join("\n").replaceAll("<", "\\u003c");
}

export function unpackSnapshot(packed: string): Library {
  const values: unknown[] = [];
  const resolve = (key: string, value: unknown) => (RECURRING.has(key) ? values[Number(value)] : value);
  for (const line of packed.split("\n")) values.push(JSON.parse(line, resolve));
  const runs = values.at(-1) as SnapshotRun[];
  return {
    warnings: [],
    runs: runs.map((run) => ({
      ...run,
      revision: 0,
      diagnose() {},
      textOf: async (digest) => (digest as SnapshotRun["digests"][number]).text,
    })),
  };
}
