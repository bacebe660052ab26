import type { Rollout, RunManifest } from "../runs/format.js";
import { RunReader, type Warn } from "../runs/reader.js";
import { findTraces, openTraces } from "../runs/verifiers-traces.js";

export interface SavedRun {
  /** The path as the user gave it. */
  readonly name: string;
  readonly manifest: RunManifest;
  /** Each rollout once. */
  rollouts(onWarning?: Warn): AsyncIterable<Rollout>;
}

export async function openSavedRun(path: string): Promise<SavedRun> {
  const traces = findTraces(path);
  if (traces) return { name: path, ...(await openTraces(traces)) };
  const reader = await RunReader.open(path);
  return {
    name: path,
    manifest: reader.manifest,
    async *rollouts(onWarning) {
      for await (const { rollout } of reader.rollouts(onWarning)) yield rollout;
    },
  };
}
