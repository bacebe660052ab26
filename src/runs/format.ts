/** The run folder, as written and read. docs/running.md describes it for users. */
import type { Part } from "../core/content.js";
import type { Grade, Labels, Outcome, Task, TaskSet } from "../core/environment.js";

/** Version 2 only adds keys, so a folder of version 1 is read, and resumed, as it is. */
export const RUN_FORMAT_VERSION = 2;
export const MANIFEST_FILE = "run.json";
export const ROLLOUTS_FILE = "rollouts.jsonl";

/** `run.json`. Written once. */
export interface RunManifest {
  readonly format_version: number;
  readonly run_id: string;
  readonly created_at: string;
  readonly ledgergym_version: string;
  readonly env: string;
  readonly env_version: string;
  /** Where an outside environment came from: the path or package that the user gave. A record, and never loaded. */
  readonly env_source?: { readonly module: string; readonly sha256: string };
  /** What wrote the run: "eval", "serve" or "mcp". */
  readonly source: string;
  /** Who played, for display: a model's name, "policy:oracle", or a kind of client. */
  readonly player: string;
  /** Everything else that shapes the scores. Holds no secret. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Null where clients choose the tasks, so that no rollout can be missing. */
  readonly tasks: PlannedTasks | null;
}

export interface PlannedTasks {
  readonly selection: TaskSet["selection"];
  readonly size: number;
  readonly repeats: number;
  /** SHA-256 of the task ids, in order. */
  readonly fingerprint: string;
}

/** One line of `rollouts.jsonl`. `id` and `repeat` together name it. */
export interface Rollout extends Partial<Course> {
  readonly id: string;
  /** From 0. */
  readonly repeat: number;
  /** "model_fault" is unreadable or cut off, and counts. "unscored" is our fault or the provider's, and does not. */
  readonly outcome: "scored" | "model_fault" | "unscored";
  /** Null exactly when unscored, as is `grade`. */
  readonly reward: number | null;
  /** The training signal; null when unscored. Absent from runs of format 1. */
  readonly dense?: number | null;
  readonly truncation: Truncation | null;
  /** Why it is unscored. */
  readonly error: string | null;
  readonly grade: Grade | null;
  readonly labels: Labels;
  readonly tokens: Tokens;
  readonly started_at: string;
  readonly duration_ms: number;
  /** What `Environment.grade` takes to score the rollout again. */
  readonly completion: string | null;
  readonly details?: Outcome["details"];
  /** The final workspace, a gzipped tar, as a path within the run folder. */
  readonly workspace?: string;
  readonly transcript: readonly Message[];
}

/** How the exchange with the model went. Absent where a client ran the loop, and from runs of format 1. */
export interface Course {
  /** "done": the model said so. "finished": the task left nothing to do. The last two are unscored. */
  readonly end_reason: "done" | "finished" | Truncation | "fault" | "interrupted";
  /** Requests sent again after a fault. */
  readonly retries: number;
  /** Times that the model was told of a cut or unusable reply, or of a full window. */
  readonly notices: number;
}

/** The limit that cut a rollout short. */
export type Truncation = "max_tokens" | "context" | "max_turns" | "max_total_tokens" | "max_time";

/** `cached` is part of `input`, and `reasoning` of `output`. All are 0 where nobody counted. */
export interface Tokens {
  readonly input: number;
  readonly output: number;
  readonly cached: number;
  readonly reasoning: number;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cached: 0, reasoning: 0 };

export const addTokens = (a: Tokens, b: Tokens): Tokens => ({
  input: a.input + b.input,
  output: a.output + b.output,
  cached: a.cached + b.cached,
  reasoning: a.reasoning + b.reasoning,
});

export type Message = SentMessage | AssistantMessage | ToolMessage;

/** A message of the prompt, or a notice to the model. */
export interface SentMessage {
  readonly role: "system" | "user";
  /** Always text. Where there are `parts`, it marks the place of each picture and file. */
  readonly content: string;
  /** What was really sent, where that was more than text. */
  readonly parts?: readonly Part[];
}

export interface AssistantMessage {
  readonly role: "assistant";
  readonly content: string;
  readonly reasoning?: string;
  readonly tool_calls?: readonly ToolCall[];
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** As the model wrote them: JSON text, unless the call was malformed. */
  readonly arguments: string;
}

export interface ToolMessage {
  readonly role: "tool";
  readonly tool_call_id: string;
  readonly name: string;
  readonly content: string;
  readonly is_error: boolean;
  /** What this call earned; null when it graded nothing. */
  readonly reward: number | null;
  /** The episode's score after this call, from 0 to 1. */
  readonly score: number;
  /** On a call that graded something: the episode's input and output tokens so far, where they were counted. */
  readonly tokens_spent?: number;
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** A rollout as it ends, before it is written. */
export interface Played {
  readonly task: Pick<Task, "id" | "labels">;
  readonly repeat: number;
  /** The prompt included. */
  readonly transcript: readonly Message[];
  /** What `Episode.finish` gave, or the fault that leaves the rollout unscored. */
  readonly result: Outcome | { readonly error: string };
  readonly truncation?: Truncation | null;
  readonly course?: Course;
  readonly tokens?: Tokens;
  /** Both as from `Date.now()`. The end defaults to now. */
  readonly startedAt: number;
  readonly endedAt?: number;
}

export const rolloutKey = ({ id, repeat }: Pick<Rollout, "id" | "repeat">): string => `${id}/${repeat}`;
