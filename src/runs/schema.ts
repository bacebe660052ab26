/** What a reader insists on. Unknown keys pass, so a later release can add some within one format version. */
import { z } from "zod";
import { storedPartSchema } from "./attachments.js";
import { SHARED_PROMPT_PATH } from "./shared-prompts.js";

const count = z.number().nonnegative();
const anyObject = z.looseObject({});

export const manifestSchema = z.looseObject({
  format_version: z.int().positive(),
  run_id: z.string(),
  created_at: z.string(),
  ledgergym_version: z.string(),
  env: z.string(),
  env_version: z.string(),
  env_source: z.object({ module: z.string(), sha256: z.string() }).optional(),
  source: z.string(),
  player: z.string(),
  settings: anyObject,
  tasks: z
    .looseObject({
      selection: z.looseObject({ split: z.string(), num_tasks: z.int() }),
      size: z.int().nonnegative(),
      repeats: z.int().positive(),
      fingerprint: z.string(),
    })
    .nullable(),
});

const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() });

const message = z
  .object({
    role: z.enum(["system", "user", "assistant", "tool"]),
    content: z.string().optional(),
    content_file: z.string().regex(SHARED_PROMPT_PATH).optional(),
    parts: z.array(storedPartSchema).optional(),
    reasoning: z.string().optional(),
    tool_calls: z.array(toolCall).optional(),
  })
  .refine((stored) => (stored.content ?? stored.content_file) !== undefined, "has no content");

const grade = z.object({
  reward: z.number(),
  dense: z.number().optional(),
  exact: z.boolean(),
  parse_failed: z.boolean(),
  reason: z.string().nullable(),
  checks: z.record(z.string(), z.boolean()),
  metrics: z.record(z.string(), z.number()),
});

export const rolloutSchema = z
  .object({
    id: z.string(),
    repeat: z.int().nonnegative(),
    outcome: z.enum(["scored", "model_fault", "unscored"]),
    reward: z.number().nullable(),
    dense: z.number().nullish(),
    truncation: z.string().nullable(),
    end_reason: z.string().optional(),
    retries: count.optional(),
    notices: count.optional(),
    error: z.string().nullable(),
    grade: grade.nullable(),
    labels: z.record(z.string(), z.union([z.string(), z.number()])),
    tokens: z.object({ input: count, output: count, cached: count, reasoning: count }),
    started_at: z.string(),
    duration_ms: z.number(),
    completion: z.string().nullable(),
    details: anyObject.optional(),
    workspace: z
      .string()
      .regex(/^workspaces\/[\w-]+\.tar\.gz$/)
      .optional(),
    transcript: z.array(message),
  })
  .refine(
    ({ outcome, reward, grade }) => [reward, grade].every((value) => (value === null) === (outcome === "unscored")),
    "reward and grade must be null exactly when the outcome is unscored",
  );
