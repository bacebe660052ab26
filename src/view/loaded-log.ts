import { stat } from "node:fs/promises";
import { required } from "../core/errors.js";
import type { SavedRun } from "../report/saved-run.js";
import type { Rollout } from "../runs/format.js";
import type { Cursor, Entry, FollowOptions, Position, RunReader } from "../runs/reader.js";

/** What the viewer needs of a run's log. */
export type Log = Pick<RunReader, "manifest" | "follow" | "rolloutAt"> & Pick<SavedRun, "scoresOnly">;

/** Graded rows or another tool's traces, held in memory and read again when their file changes. */
export class LoadedLog implements Log {
  readonly manifest;
  readonly scoresOnly;
  #rollouts: Rollout[] = [];

  constructor(
    private readonly file: string,
    private readonly run: SavedRun,
  ) {
    this.manifest = run.manifest;
    this.scoresOnly = run.scoresOnly;
  }

  async *follow(cursor: Cursor, { onWarning, onRestart }: FollowOptions = {}): AsyncGenerator<Entry> {
    const { size, mtimeMs } = await stat(this.file);
    const identity = `${size}-${mtimeMs}`;
    if (cursor.identity === identity) return;
    if (cursor.identity !== null) onRestart?.();
    cursor.identity = identity;
    this.#rollouts = [];
    for await (const rollout of this.run.rollouts(onWarning)) {
      yield { rollout, offset: this.#rollouts.push(rollout) - 1, length: 1 };
    }
  }

  async rolloutAt({ offset }: Position): Promise<Rollout> {
    return required(this.#rollouts[offset], "rollout");
  }
}
