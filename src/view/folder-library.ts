import { readdir, readFile } from "node:fs/promises";
import { basename, join, relative, resolve, sep } from "node:path";
import { messageOf } from "../core/errors.js";
import type { Shelf } from "../environments/shelf.js";
import { sumOf } from "../report/collections.js";
import { holdsGradedRows, openSavedRun } from "../report/saved-run.js";
import { MANIFEST_FILE } from "../runs/format.js";
import { RunReader } from "../runs/reader.js";
import { findTraces } from "../runs/verifiers-traces.js";
import type { Library } from "./api.js";
import { FollowedRun } from "./followed-run.js";
import { LoadedLog, type Log } from "./loaded-log.js";
import { Reviewers } from "./reviewers.js";

const SEARCH_DEPTH = 3;
const LOGS_AT_ONCE = 8;

async function* runFolders(folder: string, depth = SEARCH_DEPTH): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  if (entries.some(({ name }) => name === MANIFEST_FILE) || findTraces(folder)) {
    yield folder;
  } else if (depth > 0) {
    for (const entry of entries) {
      const isSkipped = entry.isFile() || entry.name.startsWith(".") || entry.name === "node_modules";
      if (!isSkipped) yield* runFolders(join(folder, entry.name), depth - 1);
    }
  }
}

interface Found {
  readonly name: string;
  /** `run.json` as it was read: another text is another run in the same place. */
  readonly manifestText: string;
  readonly run: FollowedRun | undefined;
  readonly problem?: string;
}

/** The runs in and under some folders, as they come, grow and go. */
export class FolderLibrary implements Library {
  #found = new Map<string, Found>();
  #changes = 0;
  readonly #reviewers = new Reviewers();

  constructor(
    private readonly roots: readonly string[],
    private readonly shelf: Shelf,
    private readonly signal: AbortSignal,
  ) {}

  /** Newest first. */
  get runs(): FollowedRun[] {
    const runs = [...this.#found.values()].flatMap(({ run }) => run ?? []);
    return runs.sort((a, b) => b.status.manifest.created_at.localeCompare(a.status.manifest.created_at));
  }

  get warnings(): string[] {
    return [...this.#found.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Changes whenever any answer might. */
  get revision(): string {
    return `${this.#changes}.${sumOf(this.runs, ({ revision }) => revision)}`;
  }

  /** Finds the runs, without reading their logs. */
  async scan(): Promise<void> {
    const found = new Map<string, Found>();
    for (const root of this.roots.map((path) => resolve(path))) {
      for await (const folder of holdsGradedRows(root) ? [root] : runFolders(root)) {
        const shortName = relative(root, folder).replaceAll(sep, "/") || basename(folder);
        const isTaken = [...found.values()].some(({ name }) => name === shortName);
        if (!found.has(folder)) found.set(folder, await this.#open(folder, isTaken ? folder : shortName));
      }
    }
    const isSame =
      found.size === this.#found.size &&
      [...found].every(([key, { run, problem }]) => {
        const known = this.#found.get(key);
        return known?.run === run && known?.problem === problem;
      });
    if (!isSame) this.#changes += 1;
    this.#found = found;
  }

  /** Several at once, so that a huge log does not hold up the small ones. */
  async readLogs(): Promise<void> {
    const queue = this.runs.values();
    const readOn = async () => {
      for (const run of queue) await run.refresh();
    };
    await Promise.all(Array.from({ length: LOGS_AT_ONCE }, readOn));
  }

  close(): Promise<void> {
    return this.#reviewers.close();
  }

  async #open(folder: string, name: string): Promise<Found> {
    const manifestText = await readFile(join(folder, MANIFEST_FILE), "utf8").catch(() => "");
    const known = this.#found.get(folder);
    if (known?.manifestText === manifestText && known.name === name && (known.run || manifestText !== "")) return known;
    try {
      const log = await this.#openLog(folder);
      const environment = await this.shelf.find(log.manifest);
      return { name, manifestText, run: new FollowedRun(name, log, environment, this.#reviewers, this.signal) };
    } catch (error) {
      return { name, manifestText, run: undefined, problem: messageOf(error) };
    }
  }

  async #openLog(path: string): Promise<Log> {
    const file = findTraces(path) ?? (holdsGradedRows(path) ? path : undefined);
    return file ? new LoadedLog(file, await openSavedRun(path, this.shelf)) : RunReader.open(path);
  }
}
