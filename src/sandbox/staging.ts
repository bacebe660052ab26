/** Writes each set of files to disk once, for all the sandboxes that mount it. */
import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { HostError, messageOf } from "../core/errors.js";
import { isInside, makeReadable } from "./host.js";
import { scratchFolder } from "./scratch.js";

/** Contents by relative POSIX path. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

export interface Lease {
  readonly folder: string;
  release(): void;
}

const MOST_UNUSED = 16;
const UNUSED_FOR_MS = 600_000;
const FILES_BETWEEN_YIELDS = 100;

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => {});

async function writeTree(files: Files, folder: string): Promise<string[]> {
  const made = new Set<string>();
  const paths: string[] = [];
  for (const [name, content] of files) {
    const path = join(folder, name);
    if (!isInside(path, folder)) throw new Error(`"${name}" is not a relative path`);
    if (!made.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
    made.add(dirname(path));
    // Thousands of small synchronous writes take a fraction of the time of asynchronous ones.
    writeFileSync(path, content);
    if (paths.push(path) % FILES_BETWEEN_YIELDS === 0) await yieldToOthers();
  }
  await makeReadable(folder);
  return paths;
}

/** Any write to a file moves this, and no program can set it back. */
const changedAt = (path: string): number | undefined => lstatSync(path, { throwIfNoEntry: false })?.ctimeMs;

class Tree {
  readonly folder = scratchFolder();
  readonly written: Promise<void>;
  users = 0;
  expiry: NodeJS.Timeout | undefined;
  #stamps: readonly (readonly [path: string, changed: number | undefined])[] = [];
  #checkedAt = 0;

  constructor(files: Files) {
    this.written = writeTree(files, this.folder).then((paths) => {
      this.#stamps = paths.map((path) => [path, changedAt(path)]);
      this.#checkedAt = performance.now();
    });
  }

  isIntact(trustForMs: number): boolean {
    if (changedAt(this.folder) === undefined) return false;
    if (performance.now() - this.#checkedAt < trustForMs) return true;
    const intact = this.#stamps.every(([path, changed]) => changedAt(path) === changed);
    if (intact) this.#checkedAt = performance.now();
    return intact;
  }
}

/** In order of last use. */
const trees = new Map<Files, Tree>();

/** No new sandbox gets this tree, and it is removed when the last one has done with it. */
function retire(files: Files, tree: Tree): void {
  if (trees.get(files) === tree) trees.delete(files);
  clearTimeout(tree.expiry);
  if (tree.users === 0) void remove(tree.folder);
}

function release(files: Files, tree: Tree): void {
  tree.users -= 1;
  if (tree.users > 0) return;
  if (trees.get(files) !== tree) {
    retire(files, tree);
    return;
  }
  trees.delete(files);
  trees.set(files, tree);
  tree.expiry = setTimeout(() => retire(files, tree), UNUSED_FOR_MS).unref();
  const unused = [...trees].filter(([, other]) => other.users === 0);
  for (const oldest of unused.slice(0, -MOST_UNUSED)) retire(...oldest);
}

async function lease(files: Files): Promise<Lease> {
  const tree = trees.get(files) ?? new Tree(files);
  trees.set(files, tree);
  tree.users += 1;
  clearTimeout(tree.expiry);
  try {
    await tree.written;
  } catch (error) {
    retire(files, tree);
    release(files, tree);
    throw error;
  }
  return { folder: tree.folder, release: () => release(files, tree) };
}

/**
 * A folder that holds exactly these files. One that was changed on disk, as by a cleaner of /tmp, is written
 * again; it is not looked at within `trustForMs` of the last look.
 */
export async function stage(files: Files, trustForMs: number): Promise<Lease> {
  const known = trees.get(files);
  if (known && !known.isIntact(trustForMs)) retire(files, known);
  try {
    return await lease(files);
  } catch (error) {
    throw new HostError(`cannot write a sandbox's files (TMPDIR chooses where): ${messageOf(error)}`);
  }
}
