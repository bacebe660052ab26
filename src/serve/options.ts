import type { Limits } from "../core/declarations.js";
import type { Environment, Selection } from "../core/environment.js";
import type { RewardMode } from "./payment.js";

export interface LogEntry {
  readonly level: "debug" | "info" | "warn" | "error";
  readonly event: string;
  readonly [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;

export interface ServeOptions {
  /** The first one answers requests that name none. */
  readonly environments: readonly Environment[];
  /** Shapes the splits. An environment or a split that it does not suit is left out. */
  readonly selection?: Selection;
  readonly host?: string;
  /** 0 picks a free one. */
  readonly port?: number;
  /** Needed for any host but loopback. */
  readonly apiKey?: string;
  readonly reward?: RewardMode;
  /** The run folder of a lone environment; several get a folder each inside it. */
  readonly out?: string;
  /** Who is playing, as reports will show it. */
  readonly player?: string;
  /** Those that the environments declare, by name. */
  readonly limits?: Limits;
  /** The same as `limits.max_engine_runs`. */
  readonly maxEngineRuns?: number;
  readonly maxEpisodes?: number;
  /** How many of the live episodes may hold a sandbox. */
  readonly maxSandboxes?: number;
  readonly idleSeconds?: number;
  /** How long open episodes may go on once the server is closing. */
  readonly drainSeconds?: number;
  /** The gap between comments on a silent event stream. */
  readonly keepAliveSeconds?: number;
  readonly log?: Log;
}

export const DEFAULTS = {
  host: "127.0.0.1",
  port: 8080,
  reward: "delta",
  maxEpisodes: 10_000,
  maxSandboxes: 256,
  idleSeconds: 900,
  drainSeconds: 5,
  keepAliveSeconds: 10,
  log: () => {},
} as const;

export type Settings = ServeOptions & Required<Pick<ServeOptions, keyof typeof DEFAULTS>>;

export function withDefaults(options: ServeOptions): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const { environments, maxEngineRuns } = options;
  const limits = { ...(maxEngineRuns !== undefined && { max_engine_runs: maxEngineRuns }), ...options.limits };
  return { ...DEFAULTS, ...Object.fromEntries(given), environments, limits };
}

export const LIMITS = {
  bodyBytes: 16 * 1024 * 1024,
  gradeRows: 10_000,
  /** ORS clients fetch a split in one reply. */
  splitTasks: 1_000_000,
  /** Calls that an episode may have waiting, and results that it keeps for reconnecting clients. */
  calls: 64,
  transcriptCharacters: 32_000_000,
  /** Of all the episodes that have ended and were not deleted. */
  endedCharacters: 32_000_000,
  /** How long a grader works on for a client that has gone, and may be about to reconnect. */
  desertionSeconds: 3,
  /** After the drain: the time for calls that are still running, and then for scoring. */
  lastCallSeconds: 1.5,
  lastScoreSeconds: 1,
} as const;
