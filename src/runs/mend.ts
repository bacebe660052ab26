import { open, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ROLLOUTS_FILE, type Rollout } from "./format.js";
import type { Position, RunReader, Warn } from "./reader.js";

const SET_ASIDE_FILE = "set-aside.jsonl";
const LINE_FEED = Buffer.from("\n");

export interface MendOptions {
  /** Moves unscored rollouts out of the log, because they are about to be played again. */
  readonly redoUnscored?: boolean;
  /** Hears of each rollout that stays in the log. */
  readonly onRollout?: (rollout: Rollout) => void;
  readonly onWarning?: Warn;
}

/**
 * Leaves the log with exactly one whole line per rollout that stays. Whatever else it held (unscored attempts, a torn
 * or damaged line) moves to a file beside it. The log is replaced in one step, so a kill at any point loses nothing.
 */
export async function mendLog(run: RunReader, { redoUnscored, onRollout, onWarning }: MendOptions): Promise<void> {
  const kept: Position[] = [];
  for await (const { rollout, offset, length } of run.rollouts(onWarning)) {
    if (redoUnscored && rollout.outcome === "unscored") continue;
    kept.push({ offset, length });
    onRollout?.(rollout);
  }
  kept.sort((a, b) => a.offset - b.offset);

  const log = join(run.folder, ROLLOUTS_FILE);
  const { size } = await stat(log);
  const gaps = gapsBetween(kept, size);
  const last = kept.at(-1);
  const lacksLineFeed = last !== undefined && last.offset + last.length === size;
  if (gaps.length === 0 && !lacksLineFeed) return;

  const partial = `${log}.partial`;
  try {
    await copyLines(log, kept, partial, "w");
    if (gaps.length > 0) await copyLines(log, gaps, join(run.folder, SET_ASIDE_FILE), "a");
    await rename(partial, log);
  } finally {
    await rm(partial, { force: true });
  }
}

function gapsBetween(lines: readonly Position[], size: number): Position[] {
  const gaps: Position[] = [];
  let end = 0;
  for (const { offset, length } of [...lines, { offset: size, length: 0 }]) {
    if (offset > end) gaps.push({ offset: end, length: offset - end });
    end = offset + length + LINE_FEED.length;
  }
  return gaps;
}

async function copyLines(from: string, spans: readonly Position[], to: string, flags: "w" | "a"): Promise<void> {
  const source = await open(from);
  try {
    const target = await open(to, flags);
    try {
      for (const { offset, length } of spans) {
        const { buffer } = await source.read(Buffer.allocUnsafe(length), 0, length, offset);
        await target.appendFile(buffer.at(-1) === LINE_FEED[0] ? buffer : Buffer.concat([buffer, LINE_FEED]));
      }
      await target.sync();
    } finally {
      await target.close();
    }
  } finally {
    await source.close();
  }
}
