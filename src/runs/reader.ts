import { type FileHandle, open, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import {
  MANIFEST_FILE,
  ROLLOUTS_FILE,
  type Rollout,
  RUN_FORMAT_VERSION,
  type RunManifest,
  rolloutKey,
} from "./format.js";
import { isRunLive } from "./lock.js";
import { manifestSchema, rolloutSchema } from "./schema.js";
import { SharedPrompts, type StoredMessage } from "./shared-prompts.js";

const LINE_FEED = 0x0a;
const CHUNK_BYTES = 1 << 20;
const utf8 = new TextDecoder();

/** Where a line lies in `rollouts.jsonl`, in bytes, without its line feed. */
export interface Position {
  readonly offset: number;
  readonly length: number;
}

export interface Entry extends Position {
  readonly rollout: Rollout;
}

export type Warn = (message: string) => void;

/** How far a log has been read. Start with `newCursor()`; `follow` moves it on. */
export interface Cursor {
  offset: number;
  line: number;
  /** Names the file itself, which `--resume` replaces. */
  identity: string | null;
}

export const newCursor = (): Cursor => ({ offset: 0, line: 0, identity: null });

export interface FollowOptions {
  /** Hears of each damaged line, which is skipped. */
  readonly onWarning?: Warn;
  /** The log was replaced, so reading starts again and earlier positions are void. */
  readonly onRestart?: () => void;
}

/** Reads a run folder, finished or live, one line in memory at a time. */
export class RunReader {
  readonly #log: string;
  readonly #prompts: SharedPrompts;

  private constructor(
    readonly folder: string,
    readonly manifest: RunManifest,
  ) {
    this.#log = join(folder, ROLLOUTS_FILE);
    this.#prompts = new SharedPrompts(folder);
  }

  /** Takes the folder, or either of its two files. */
  static async open(path: string): Promise<RunReader> {
    const folder = [MANIFEST_FILE, ROLLOUTS_FILE].includes(basename(path)) ? dirname(path) : path;
    return new RunReader(folder, await readManifest(folder));
  }

  /** Each rollout once: its first scored line, or else its last unscored one. Unscored rollouts come last. */
  async *rollouts(onWarning?: Warn): AsyncGenerator<Entry> {
    const scored = new Set<string>();
    const unscored = new Map<string, Position>();
    for await (const entry of this.follow(newCursor(), { onWarning })) {
      const key = rolloutKey(entry.rollout);
      if (scored.has(key)) continue;
      if (entry.rollout.outcome === "unscored") {
        unscored.set(key, { offset: entry.offset, length: entry.length });
      } else {
        scored.add(key);
        unscored.delete(key);
        yield entry;
      }
    }
    // Read again, since a log of unscored episodes can be larger than memory.
    for (const position of unscored.values()) yield { ...position, rollout: await this.rolloutAt(position) };
  }

  /** Every line from the cursor to the present end of the log. Call it again to get what has been added since. */
  async *follow(cursor: Cursor, { onWarning, onRestart }: FollowOptions = {}): AsyncGenerator<Entry> {
    const file = await this.#openLog();
    try {
      const { ino, birthtimeNs, size } = await file.stat({ bigint: true });
      const identity = `${ino}-${birthtimeNs}`;
      if (cursor.identity !== null && (cursor.identity !== identity || size < cursor.offset)) {
        Object.assign(cursor, newCursor());
        onRestart?.();
      }
      cursor.identity = identity;
      for await (const { bytes, ended } of linesOf(file, cursor.offset)) {
        const { offset } = cursor;
        const read = this.#tryParse(bytes);
        if (read instanceof Error && !ended) {
          if (!isRunLive(this.folder)) onWarning?.(`${this.#log}: the last line is cut short, and is left out`);
          return;
        }
        cursor.offset += bytes.length + Number(ended);
        cursor.line += 1;
        if (read instanceof Error) onWarning?.(`${this.#log} line ${cursor.line} is left out: ${read.message}`);
        else if (read) yield { rollout: read, offset, length: bytes.length };
      }
    } finally {
      await file.close();
    }
  }

  async rolloutAt({ offset, length }: Position): Promise<Rollout> {
    const file = await this.#openLog();
    try {
      const { buffer } = await file.read(Buffer.alloc(length), 0, length, offset);
      const read = this.#tryParse(buffer);
      if (!read || read instanceof Error) throw new InputError(`${this.#log} has no rollout at byte ${offset}`);
      return read;
    } finally {
      await file.close();
    }
  }

  #openLog(): Promise<FileHandle> {
    return open(this.#log).catch((error) => {
      throw new InputError(`cannot read ${this.#log}: ${messageOf(error)}`);
    });
  }

  /** Undefined for a blank line. */
  #tryParse(bytes: Uint8Array): Rollout | Error | undefined {
    const text = utf8.decode(bytes);
    if (text.trim() === "") return undefined;
    let stored: Omit<Rollout, "transcript"> & { transcript: StoredMessage[] };
    try {
      stored = JSON.parse(text);
      parseInput(rolloutSchema, stored);
    } catch (error) {
      return new Error(error instanceof SyntaxError ? "it is not valid JSON" : messageOf(error));
    }
    try {
      return { ...stored, transcript: stored.transcript.map((message) => this.#prompts.restore(message)) };
    } catch (error) {
      throw new InputError(`${this.folder} lacks a stored prompt; copy the whole folder (${messageOf(error)})`);
    }
  }
}

async function readManifest(folder: string): Promise<RunManifest> {
  const file = join(folder, MANIFEST_FILE);
  const bytes = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    const absent = error.code === "ENOENT" || error.code === "ENOTDIR";
    throw new InputError(absent ? `${folder} is not a run folder: it has no ${MANIFEST_FILE}` : error.message);
  });
  try {
    const manifest = JSON.parse(utf8.decode(bytes));
    if (manifest?.format_version > RUN_FORMAT_VERSION) {
      throw new Error(
        `run format ${manifest.format_version} is newer than this ledgergym reads (${RUN_FORMAT_VERSION}); upgrade it`,
      );
    }
    return parseInput(manifestSchema, manifest);
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

/** Splits on LF alone: model text may hold every other line separator. */
async function* linesOf(file: FileHandle, start: number): AsyncGenerator<{ bytes: Buffer; ended: boolean }> {
  let pieces: Buffer[] = [];
  for (let position = start; ; ) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) break;
    position += bytesRead;
    let rest = buffer.subarray(0, bytesRead);
    for (let end = rest.indexOf(LINE_FEED); end >= 0; end = rest.indexOf(LINE_FEED)) {
      const piece = rest.subarray(0, end);
      yield { bytes: pieces.length > 0 ? Buffer.concat([...pieces, piece]) : piece, ended: true };
      pieces = [];
      rest = rest.subarray(end + 1);
    }
    if (rest.length > 0) pieces.push(rest);
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces), ended: false };
}
