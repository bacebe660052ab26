import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { packageVersion } from "../core/package.js";
import { sourceOf } from "../environments/sources.js";
import { makeFolder, writeFailure, writeWhole } from "./disk.js";
import {
  MANIFEST_FILE,
  type Played,
  ROLLOUTS_FILE,
  type Rollout,
  RUN_FORMAT_VERSION,
  type RunManifest,
} from "./format.js";
import { lockFolder } from "./lock.js";
import { type MendOptions, mendLog } from "./mend.js";
import type { RunReader } from "./reader.js";
import { redactingReplacer } from "./redact.js";
import { toRollout } from "./rollout.js";
import { SharedPrompts } from "./shared-prompts.js";

export type RunDescription = Pick<
  RunManifest,
  "env" | "env_version" | "env_source" | "source" | "player" | "settings" | "tasks"
>;

export function describeEnvironment(environment: Environment): Pick<RunManifest, "env" | "env_version" | "env_source"> {
  const source = sourceOf(environment);
  const origin = source && { env_source: { module: source.module, sha256: source.sha256 } };
  return { env: environment.name, env_version: environment.version, ...origin };
}

export interface WriterOptions {
  /** Struck out of transcripts, should one turn up there. */
  readonly secrets?: readonly (string | undefined)[];
}

export const holdsRun = (folder: string): boolean => existsSync(join(folder, MANIFEST_FILE));

/** A folder under `parent` that no other run will choose: `runs/2025-03-01T120000Z-tax1040-oracle-3f2a`. */
export function newRunFolder(env: string, player: string, parent = "runs"): string {
  const time = new Date().toISOString().replace(/:|\.\d+/g, "");
  const name = player.replace(/[^\w.]+/g, "-").slice(-48);
  return join(parent, [time, env, name, randomUUID().slice(0, 4)].join("-"));
}

/** The one writer of a run folder. A disk that fails is a `HostError`, and leaves every earlier line whole. */
export class RunWriter {
  readonly #prompts: SharedPrompts;
  #log: number | undefined;
  #length: number;

  private constructor(
    readonly folder: string,
    readonly manifest: RunManifest,
    private readonly unlock: () => void,
    private readonly options: WriterOptions,
  ) {
    const log = join(folder, ROLLOUTS_FILE);
    this.#prompts = new SharedPrompts(folder);
    this.#length = statSync(log).size;
    // Not opened for appending: Windows cannot truncate such a file.
    this.#log = openSync(log, "r+");
  }

  /** Makes the folder if need be, and refuses one that already holds rollouts. */
  static create(folder: string, run: RunDescription, options: WriterOptions = {}): Promise<RunWriter> {
    return RunWriter.#locked(folder, options, async () => {
      const log = join(folder, ROLLOUTS_FILE);
      if (statSync(log, { throwIfNoEntry: false })?.size) {
        const resume = run.tasks ? `continue it with --resume ${folder}, or ` : "";
        throw new InputError(`${folder} already holds a run: ${resume}choose another folder`);
      }
      if (holdsRun(folder) && !existsSync(log)) {
        throw new InputError(`${folder} already has a file named ${MANIFEST_FILE}: choose another folder`);
      }
      const manifest: RunManifest = {
        format_version: RUN_FORMAT_VERSION,
        run_id: randomUUID(),
        created_at: new Date().toISOString(),
        ledgergym_version: packageVersion,
        ...run,
      };
      writeWhole(log, "");
      writeWhole(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
      return manifest;
    });
  }

  /** Continues a run, once its log is mended. The caller checks that `run.manifest` suits what it will add. */
  static reopen(run: RunReader, options: WriterOptions & MendOptions = {}): Promise<RunWriter> {
    return RunWriter.#locked(run.folder, options, async () => {
      await mendLog(run, options);
      return run.manifest;
    });
  }

  static async #locked(folder: string, options: WriterOptions, prepare: () => Promise<RunManifest>) {
    let unlock: (() => void) | undefined;
    try {
      makeFolder(folder);
      unlock = await lockFolder(folder);
      return new RunWriter(folder, await prepare(), unlock, options);
    } catch (error) {
      unlock?.();
      throw writeFailure(folder, error);
    }
  }

  /** The rollout is with the operating system when this returns, so `kill -9` cannot lose it. */
  append(played: Played): Rollout {
    try {
      const rollout = toRollout(played, this.#saveWorkspace(played));
      const transcript = rollout.transcript.map((message) => this.#prompts.store(message));
      this.#writeLine(JSON.stringify({ ...rollout, transcript }, redactingReplacer(this.options.secrets ?? [])));
      return rollout;
    } catch (error) {
      throw writeFailure(this.folder, error);
    }
  }

  /** Safe to call twice. */
  close(): void {
    const log = this.#log;
    if (log === undefined) return;
    this.#log = undefined;
    try {
      fsyncSync(log);
    } catch (error) {
      throw writeFailure(this.folder, error);
    } finally {
      closeSync(log);
      this.unlock();
    }
  }

  #writeLine(line: string): void {
    if (this.#log === undefined) throw new Error("internal error: the run log is closed");
    const bytes = Buffer.from(`${line}\n`);
    try {
      for (let written = 0; written < bytes.length; ) {
        written += writeSync(this.#log, bytes, written, bytes.length - written, this.#length + written);
      }
    } catch (error) {
      ftruncateSync(this.#log, this.#length);
      throw error;
    }
    this.#length += bytes.length;
  }

  #saveWorkspace({ task, repeat, result }: Played): string | undefined {
    if ("error" in result || !result.workspace) return undefined;
    const path = `workspaces/${sha256(task.id).slice(0, 16)}-${repeat}.tar.gz`;
    makeFolder(join(this.folder, "workspaces"));
    writeWhole(join(this.folder, path), result.workspace);
    return path;
  }
}
