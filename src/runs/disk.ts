import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { HostError } from "../core/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file size limit is reached",
  EROFS: "the file system is read-only",
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOTDIR: "part of that path is a file",
};

/** Words a system call's failure for the user. Any other error is returned as it is. */
export function writeFailure(folder: string, error: unknown): unknown {
  const { syscall, code = "", message } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  return new HostError(`cannot write to ${folder}: ${CAUSES[code] ?? message}`, { cause: error });
}

/** Node's own recursive mkdir reports a read-only or full disk as a missing folder. */
export function makeFolder(folder: string): void {
  const parent = dirname(folder);
  if (parent !== folder && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  }
}

/** The file appears whole or not at all. */
export function writeWhole(file: string, data: string | Uint8Array): void {
  const partial = `${file}.partial`;
  try {
    writeFileSync(partial, data, { flush: true });
    renameSync(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}
