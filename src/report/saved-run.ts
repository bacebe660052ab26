import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Shelf } from "../environments/shelf.js";
import { MANIFEST_FILE, ROLLOUTS_FILE, type Rollout, type RunManifest } from "../runs/format.js";
import { RunReader, type Warn } from "../runs/reader.js";
import { findTraces, openTraces } from "../runs/verifiers-traces.js";
import { holdsRun } from "../runs/writer.js";
import { openGradedRows } from "./graded-rows.js";

export interface SavedRun {
  /** The path as the user gave it. */
  readonly name: string;
  readonly manifest: RunManifest;
  /** The replies were not kept, so nothing can be regraded or explained. */
  readonly scoresOnly?: boolean;
  /** Each rollout once. */
  rollouts(onWarning?: Warn): AsyncIterable<Rollout>;
}

/** Any file but a run folder's own. */
export function holdsGradedRows(path: string): boolean {
  const isOfRunFolder = [MANIFEST_FILE, ROLLOUTS_FILE].includes(basename(path)) && holdsRun(dirname(path));
  return !isOfRunFolder && statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

export async function openSavedRun(path: string, shelf: Shelf): Promise<SavedRun> {
  const traces = findTraces(path);
  if (traces) return { name: path, ...(await openTraces(traces)) };
  if (holdsGradedRows(path)) return { name: path, ...(await openGradedRows(path, shelf)) };
  const reader = await RunReader.open(path);
  return {
    name: path,
    manifest: reader.manifest,
    async *rollouts(onWarning) {
      for await (const { rollout } of reader.rollouts(onWarning)) yield rollout;
    },
  };
}
