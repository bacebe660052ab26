import { z } from "zod";
import { type Limits, RUNNER_LIMITS } from "../core/declarations.js";
import { InputError } from "../core/errors.js";
import { parseInput, wordInput } from "../core/input.js";

export const PROVIDERS = ["openai", "openai-responses", "anthropic"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Who plays, and within what limits. Each key is the `eval` flag of that name, and goes into `run.json` as it is. */
export interface Settings {
  /** A built-in player. Give this or `model`. */
  readonly policy?: string;
  readonly model?: string;
  readonly provider?: Provider;
  readonly base_url?: string;
  /** The name of the environment variable that holds the key. */
  readonly api_key_var?: string;
  /** For one reply, reasoning included. */
  readonly max_tokens?: number;
  readonly temperature?: number;
  readonly reasoning_effort?: string;
  /** Merged into every request. A null removes that field. */
  readonly extra_body?: Readonly<Record<string, unknown>>;
  readonly stream?: boolean;
  /** Seconds that a reply may go without advancing. */
  readonly timeout?: number;
  readonly retries?: number;
  /** False for a server whose token counts are too low although it reads the whole prompt. */
  readonly trim_check?: boolean;
  readonly max_turns?: number;
  /** Input and output, over a whole episode. */
  readonly max_total_tokens?: number;
  /** Seconds of replies and tool calls in an episode. Waiting on a failing endpoint is off the clock. */
  readonly max_time?: number;
  /** Every limit that the environment declares stands here like this one, by its own name. */
  readonly max_engine_runs?: number;
}

export const DEFAULTS = { timeout: 3600, retries: 6, max_turns: 250 } as const;

/** How the model is reached cannot move a score, so a resumed run may change these. */
export const CONNECTION_SETTINGS: readonly string[] = [
  "base_url",
  "api_key_var",
  "stream",
  "timeout",
  "retries",
  "trim_check",
];

const A_WEEK_IN_SECONDS = 7 * 24 * 3600;
const positive = z.int().positive();
const word = z.string().trim().min(1);

const schema = z
  .strictObject({
    policy: word,
    model: word,
    provider: wordInput(PROVIDERS),
    base_url: word,
    api_key_var: z.string().regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not the key itself"),
    max_tokens: positive,
    temperature: z.number().nonnegative(),
    reasoning_effort: word.toLowerCase(),
    extra_body: z.record(z.string(), z.unknown()),
    stream: z.boolean(),
    timeout: z.number().positive().max(A_WEEK_IN_SECONDS),
    retries: z.int().nonnegative(),
    trim_check: z.boolean(),
    max_turns: positive,
    max_total_tokens: positive,
    max_time: z.number().positive(),
  })
  .partial();

export const SETTING_NAMES: readonly string[] = Object.keys(schema.shape);

/** Checks the values, and drops keys that are undefined. */
export function readSettings(value: object): Settings {
  const entries = Object.entries(value).filter(([, given]) => given !== undefined);
  const own = parseInput(schema, Object.fromEntries(entries.filter(([name]) => !isDeclaredLimit(name))));
  const limits = Object.fromEntries(entries.filter(([name]) => isDeclaredLimit(name)));
  return { ...own, ...parseInput(z.record(z.string(), positive), limits) };
}

const isDeclaredLimit = (name: string): boolean => name.startsWith("max_") && !SETTING_NAMES.includes(name);

/** What an episode is told of the settings, so that its prompt can state them. */
export function limitsIn(settings: Settings): Limits {
  const isLimit = (name: string) => isDeclaredLimit(name) || RUNNER_LIMITS.includes(name);
  return Object.fromEntries(Object.entries(settings).filter(([name]) => isLimit(name)));
}

export function playerName({ model, policy }: Settings): string {
  if (model !== undefined && policy !== undefined) throw new InputError("give --model or --policy, not both");
  if (model === undefined && policy === undefined) {
    throw new InputError("say who plays: --model NAME, or --policy oracle for a built-in player");
  }
  return model ?? `policy:${policy}`;
}
