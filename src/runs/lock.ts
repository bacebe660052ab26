import { once } from "node:events";
import { closeSync, constants, openSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { createServer } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { HostError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";

export const LOCK_FILE = "run.lock";
const HEARTBEAT_MS = 5_000;
const STALE_MS = 30_000;
/** BSD's open(2) flag, which Node passes through but does not name. */
const O_EXLOCK = 0x20;

type Release = () => void;

/** Whether a process has been writing this run within the last half minute. */
export function isRunLive(folder: string): boolean {
  const lock = statSync(join(folder, LOCK_FILE), { throwIfNoEntry: false });
  return lock !== undefined && Date.now() - lock.mtimeMs < STALE_MS;
}

/**
 * Admits one writer to a folder. On one machine the kernel holds the lock, so it ends with its process however that
 * dies. Other machines that share the disk can only go by the heartbeat on the lock file.
 */
export async function lockFolder(folder: string): Promise<Release> {
  const file = join(folder, LOCK_FILE);
  const release = await holdInKernel(folder, file);
  try {
    const holder = isRunLive(folder) ? readFileSync(file, "utf8").trim() : "";
    const elsewhere = holder !== "" && !holder.endsWith(` on ${hostname()}`);
    if (!release || elsewhere) {
      const wait = elsewhere ? `, and is released ${STALE_MS / 1000} s after that ends` : "";
      throw new HostError(`${folder} is in use by another ledgergym${holder && ` (${holder})`}${wait}`);
    }
    writeFileSync(file, `process ${process.pid} on ${hostname()}\n`);
  } catch (error) {
    release?.();
    throw error;
  }
  // A disk that refuses the heartbeat will refuse the next rollout too, which reports it.
  const heartbeat = setInterval(() => utimes(file, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    try {
      rmSync(file, { force: true });
    } finally {
      release();
    }
  };
}

/** Undefined when another process has it. Node has no flock, so each system lends something else exclusive. */
async function holdInKernel(folder: string, file: string): Promise<Release | undefined> {
  try {
    if (process.platform !== "linux" && process.platform !== "win32") {
      const descriptor = openSync(file, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
      return () => closeSync(descriptor);
    }
    const namespace = process.platform === "linux" ? "\0" : "\\\\.\\pipe\\";
    const server = createServer((socket) => socket.destroy()).unref();
    await once(server.listen(`${namespace}ledgergym-${sha256(realpathSync.native(folder))}`), "listening");
    return () => server.close();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" || code === "EAGAIN") return undefined;
    throw error;
  }
}
