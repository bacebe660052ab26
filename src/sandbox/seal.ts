/** Tells whether a folder of ours has been changed since we wrote it, as by a cleaner of /tmp. */
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** A look at the folders is quick, and finds every removal. Only a look at the files finds one that was rewritten. */
export type Depth = "folders" | "files";

type Stamp = readonly [path: string, changedAt: number];

function isUnchanged([path, changedAt]: Stamp): boolean {
  try {
    return lstatSync(path).ctimeMs === changedAt;
  } catch {
    return false;
  }
}

export class Seal {
  readonly #folders: Stamp[] = [];
  readonly #files: Stamp[] = [];
  #isBroken = false;

  constructor(folder: string) {
    this.#stamp(folder);
  }

  get fileCount(): number {
    return this.#files.length;
  }

  isIntact(depth: Depth): boolean {
    this.#isBroken ||= !this.#folders.every(isUnchanged) || (depth === "files" && !this.#files.every(isUnchanged));
    return !this.#isBroken;
  }

  #stamp(path: string): void {
    const status = lstatSync(path);
    // Any write moves the time of change, and no program can set it back.
    (status.isDirectory() ? this.#folders : this.#files).push([path, status.ctimeMs]);
    if (status.isDirectory()) for (const name of readdirSync(path)) this.#stamp(join(path, name));
  }
}
