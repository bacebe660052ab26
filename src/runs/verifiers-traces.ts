/** Reads the output folder of the verifiers CLI, run on the tasksets in python/, as a run. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import { packageVersion } from "../core/package.js";
import { readRows } from "../rows/read.js";
import {
  addTokens,
  type Message,
  NO_TOKENS,
  type Played,
  type Rollout,
  RUN_FORMAT_VERSION,
  type RunManifest,
  type Tokens,
  type Truncation,
} from "./format.js";
import type { Warn } from "./reader.js";
import { toRollout } from "./rollout.js";
import { rolloutSchema } from "./schema.js";

const TRACES_FILE = "traces.jsonl";
const TRACE_VERSION = 1;

const TRUNCATIONS = new Map<string | undefined, Truncation>([
  ["max_turns", "max_turns"],
  ["max_input_tokens", "max_total_tokens"],
  ["max_output_tokens", "max_total_tokens"],
  ["max_total_tokens", "max_total_tokens"],
  ["agent_timeout", "max_time"],
]);

const count = z.number().nonnegative().default(0);
const seconds = z.number().min(0).max(1e11);
const errors = z.array(z.object({ message: z.string() })).default([]);
const text = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default("") })).transform((parts) => parts.map((part) => part.text).join("")),
]);

const messageSchema = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: text.default(""),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })).optional(),
  tool_call_id: z.string().default(""),
  name: z.string().default(""),
});

const callSchema = z.object({
  finish_reason: z.string().optional(),
  usage: z
    .object({ prompt_tokens: count, completion_tokens: count, cached_input_tokens: count, reasoning_tokens: count })
    .prefault({}),
});

const verdictSchema = z.object({
  grade: rolloutSchema.shape.grade.unwrap(),
  /** Absent where it is the model's last reply. */
  completion: z.string().nullish(),
  details: z.record(z.string(), z.unknown()).optional(),
});

const traceSchema = z.object({
  agent: z.object({ config: z.object({ model: z.string().optional() }) }),
  nodes: z.array(z.object({ message: messageSchema })),
  calls: z.array(callSchema),
  rewards: z.record(z.string(), z.object({ score: z.number() }).nullable()),
  info: z.object({ ledgergym: verdictSchema.optional() }),
  stop_condition: z.string().optional(),
  errors,
  timing: z.object({ start: seconds, agent: z.object({ end: seconds }) }),
});

const episodeSchema = z.object({
  task: z.object({
    data: z.object({
      id: z.string(),
      env: z.string(),
      env_version: z.string(),
      labels: z.record(z.string(), z.union([z.string(), z.number()])),
    }),
  }),
  run: z.object({ id: z.string() }).optional(),
  ok: z.boolean(),
  errors,
  traces: z.array(traceSchema).max(1),
});

type Episode = z.infer<typeof episodeSchema>;
type Trace = z.infer<typeof traceSchema>;

/** The traces file, if `path` is one or a folder with one. */
export function findTraces(path: string): string | undefined {
  const file = basename(path) === TRACES_FILE ? path : join(path, TRACES_FILE);
  return existsSync(file) ? file : undefined;
}

export async function openTraces(file: string) {
  const problems: string[] = [];
  for await (const first of episodesIn(file, (problem) => problems.length === 0 && problems.push(problem))) {
    const manifest = manifestOf(file, first);
    return { manifest, rollouts: (onWarning?: Warn) => rolloutsIn(file, manifest, onWarning) };
  }
  throw new InputError(`${file} holds no trace of a ledgergym taskset${problems.map((why) => ` (${why})`).join("")}`);
}

async function* episodesIn(file: string, onWarning?: Warn): AsyncGenerator<Episode> {
  for await (const { value, problem, locate } of readRows(file)) {
    refuseNewer(file, value);
    let episode: Episode;
    try {
      if (problem) throw new InputError(problem);
      episode = parseInput(episodeSchema, value);
    } catch (error) {
      onWarning?.(locate(`left out: ${messageOf(error)}`));
      continue;
    }
    yield episode;
  }
}

const versioned = z.object({ traces: z.array(z.object({ version: z.int() })) });

function refuseNewer(file: string, value: unknown): void {
  const version = versioned.safeParse(value).data?.traces[0]?.version ?? TRACE_VERSION;
  if (version > TRACE_VERSION) {
    throw new InputError(`${file}: trace format ${version} is newer than this ledgergym reads (${TRACE_VERSION})`);
  }
}

function manifestOf(file: string, { task, run, traces: [trace] }: Episode): RunManifest {
  return {
    format_version: RUN_FORMAT_VERSION,
    run_id: run?.id ?? dirname(file),
    created_at: new Date((trace?.timing.start ?? 0) * 1000).toISOString(),
    ledgergym_version: packageVersion,
    env: task.data.env,
    env_version: task.data.env_version,
    source: "verifiers",
    player: trace?.agent.config.model ?? "verifiers",
    settings: {},
    tasks: null,
  };
}

async function* rolloutsIn(file: string, manifest: RunManifest, onWarning?: Warn): AsyncGenerator<Rollout> {
  const repeats = new Map<string, number>();
  for await (const episode of episodesIn(file, onWarning)) {
    const { id, env, env_version } = episode.task.data;
    if (env !== manifest.env || env_version !== manifest.env_version) {
      throw new InputError(`${file} mixes ${manifest.env} ${manifest.env_version} with ${env} ${env_version}`);
    }
    const repeat = repeats.get(id) ?? 0;
    repeats.set(id, repeat + 1);
    yield rolloutOf(episode, repeat);
  }
}

function rolloutOf(episode: Episode, repeat: number): Rollout {
  const [trace] = episode.traces;
  const transcript = trace?.nodes.map(({ message }) => messageFrom(message)) ?? [];
  const { start = 0, agent } = trace?.timing ?? {};
  const cutOff = trace?.calls.at(-1)?.finish_reason === "length" ? "max_tokens" : null;
  const rollout = toRollout({
    task: episode.task.data,
    repeat,
    transcript,
    result: resultOf(episode, transcript),
    truncation: TRUNCATIONS.get(trace?.stop_condition) ?? cutOff,
    tokens: trace?.calls.map(tokensOf).reduce(addTokens, NO_TOKENS),
    startedAt: Math.round(start * 1000),
    endedAt: Math.round(Math.max(start, agent?.end ?? 0) * 1000),
  });
  // What the trainer was paid, so that regrading checks that too.
  const paid = trace?.rewards.reward ?? trace?.rewards.billing ?? trace?.rewards.atoms;
  return rollout.grade && paid ? { ...rollout, reward: paid.score } : rollout;
}

function resultOf({ ok, errors, traces: [trace] }: Episode, transcript: readonly Message[]): Played["result"] {
  const verdict = trace?.info.ledgergym;
  if (!ok || !verdict) {
    return { error: [...errors, ...(trace?.errors ?? [])].at(-1)?.message ?? trace?.stop_condition ?? "not scored" };
  }
  const lastReply = transcript.findLast(({ role }) => role === "assistant")?.content.trim() ?? "";
  return { ...verdict, completion: verdict.completion === undefined ? lastReply : verdict.completion };
}

/** verifiers leaves cached tokens out of its prompt tokens. */
function tokensOf({ usage }: Trace["calls"][number]): Tokens {
  return {
    input: usage.prompt_tokens + usage.cached_input_tokens,
    output: usage.completion_tokens,
    cached: usage.cached_input_tokens,
    reasoning: usage.reasoning_tokens,
  };
}

/** A trace does not keep what each call earned. */
function messageFrom(message: z.infer<typeof messageSchema>): Message {
  const { role, content, reasoning_content: reasoning, tool_calls, tool_call_id, name } = message;
  if (role === "assistant") return { role, content, reasoning, tool_calls };
  if (role === "tool") return { role, content, tool_call_id, name, is_error: false, reward: null, score: 0 };
  return { role, content };
}
