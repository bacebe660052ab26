/** What coordinator and workers say to each other. None of it holds a secret or an answer key. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { HostError, InputError } from "../../core/errors.js";
import { packageFile } from "../../core/package.js";
import type { Played, RunManifest } from "../format.js";
import type { Attempt, Slot } from "../play.js";
import type { Replacer } from "../redact.js";

export const JOB_FORMAT_VERSION = 1;
export const QUEUE_NAME = "rollouts";
export const QUEUE_PREFIX = "ledgergym";

export type QueuedRun = Pick<RunManifest, "run_id" | "env" | "env_version" | "settings">;

export interface RolloutJob extends QueuedRun, Slot {
  readonly format_version: number;
  readonly corpus: string;
}

/** Kept alive by a run's coordinator. Without it, workers spend nothing on that run's jobs. */
export const leaseKey = (runId: string): string => `${QUEUE_PREFIX}:lease:${runId}`;
export const LEASE_SECONDS = 60;
/** A list of lines for the coordinator to show. */
export const noticesKey = (runId: string): string => `${QUEUE_PREFIX}:notices:${runId}`;
/** The reason with which a job of a run without a lease fails. */
export const ABANDONED = "abandoned";

/** Covers every shipped rulebook, task file, corpus and key, whatever their version numbers claim. */
export function corpusDigest(): string {
  const assets = packageFile("assets");
  const names = readdirSync(assets, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll(sep, "/"));
  const hash = createHash("sha256");
  for (const name of names.sort()) {
    const file = join(assets, name);
    const litter = /(^|\/)(\.|__pycache__)/.test(name);
    if (!litter && statSync(file).isFile()) hash.update(`${name}\0`).update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

interface Packed {
  readonly played?: Played;
  readonly workspace?: string;
  readonly stop?: { readonly name: string; readonly message: string };
}

/** Compressed, as a long episode's transcript runs to megabytes and Redis holds it in memory. */
export function packAttempt({ played, stop }: Attempt, replacer?: Replacer): string {
  const workspace = played && "workspace" in played.result ? played.result.workspace : undefined;
  const packed: Packed = {
    played: played && { ...played, result: { ...played.result, workspace: undefined } },
    workspace: workspace && Buffer.from(workspace).toString("base64"),
    stop: stop && { name: stop.name, message: stop.message },
  };
  return gzipSync(JSON.stringify(packed, replacer), { level: 1 }).toString("base64");
}

export function unpackAttempt(text: string): Attempt {
  const { played, workspace, stop }: Packed = JSON.parse(gunzipSync(Buffer.from(text, "base64")).toString());
  const bytes = workspace === undefined ? undefined : Buffer.from(workspace, "base64");
  return {
    played: played && { ...played, result: { ...played.result, workspace: bytes } },
    stop: stop && new (stop.name === "InputError" ? InputError : HostError)(stop.message),
  };
}
