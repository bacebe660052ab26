import { availableParallelism } from "node:os";
import { z } from "zod";
import { type Cancellable, denseOf, type Environment, type Grade } from "../core/environment.js";
import { InputError, messageOf } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import { mapInOrder } from "./in-order.js";
import { readRows, type SourceRow } from "./read.js";

export interface ScoredRow extends Grade {
  readonly id: string;
  /** Only with `keepCompletion`. */
  readonly completion?: string;
  readonly error?: undefined;
}

/** Has no verdict at all, so that nothing downstream can average it in as a zero. */
export interface UnscoredRow {
  readonly id: string | null;
  readonly reward: null;
  readonly dense?: null;
  readonly exact: null;
  readonly parse_failed: null;
  readonly reason: string;
  readonly checks: Readonly<Record<string, never>>;
  readonly metrics: Readonly<Record<string, never>>;
  /** Whose fault: the row's or the grader's. */
  readonly error: "input" | "grader";
}

export type GradedRow = ScoredRow | UnscoredRow;

const textParts = z
  .array(z.object({ type: z.literal("text"), text: z.string() }))
  .transform((parts) => parts.map(({ text }) => text).join(""));

/** Conversational trainers hand over a completion as a list of messages. */
const lastReply = z
  .array(z.object({ role: z.string(), content: z.union([z.string(), textParts]).nullish() }))
  .refine((messages) => messages.some(({ role }) => role === "assistant"))
  .transform((messages) => messages.findLast(({ role }) => role === "assistant")?.content ?? "");

const rowSchema = z.object(
  {
    id: z.string().trim(),
    completion: z.union([z.string(), lastReply], "must be a string, or a list of messages with an assistant's"),
  },
  "a row must be an object with an id and a completion",
);

function unscored(row: unknown, error: UnscoredRow["error"], reason: string): UnscoredRow {
  const id = rowSchema.shape.id.safeParse(row instanceof Object && "id" in row ? row.id : null).data ?? null;
  return { id, reward: null, dense: null, exact: null, parse_failed: null, reason, checks: {}, metrics: {}, error };
}

export interface GradeOptions extends Cancellable {
  /** A scored row then holds its completion, so that `report` and `view` can explain it. */
  readonly keepCompletion?: boolean;
}

/** Grades one `{id, completion}`; other keys are ignored. Never rejects: what cannot be scored has a null reward. */
export async function gradeRow(environment: Environment, row: unknown, options?: GradeOptions): Promise<GradedRow> {
  let field = "";
  try {
    const { id, completion } = parseInput(rowSchema, row);
    field = "id: ";
    const grade = await environment.grade(id, completion, options);
    const { reward, exact, parse_failed, reason, checks, metrics } = grade;
    return {
      id,
      reward,
      dense: denseOf(grade),
      exact,
      parse_failed,
      reason,
      checks,
      metrics,
      ...(options?.keepCompletion && { completion }),
    };
  } catch (error) {
    if (error instanceof InputError) return unscored(row, "input", field + error.message);
    return unscored(row, "grader", `the grader failed: ${messageOf(error)}`);
  }
}

async function gradeSourceRow(
  environment: Environment,
  { value, problem, locate }: SourceRow,
  options?: GradeOptions,
): Promise<GradedRow> {
  const graded = problem ? unscored(value, "input", problem) : await gradeRow(environment, value, options);
  return graded.error ? { ...graded, reason: locate(graded.reason) } : graded;
}

/** One result for each row of a file ("-" is standard input), in order. An unscored row's reason names its line. */
export function gradeFile(environment: Environment, path: string, options?: GradeOptions): AsyncIterable<GradedRow> {
  return mapInOrder(readRows(path), availableParallelism(), (row) => gradeSourceRow(environment, row, options));
}
