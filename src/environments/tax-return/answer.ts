import { z } from "../../kit/index.js";
import type { ReturnTask } from "./draw.js";
import { type Lines, withoutZeros } from "./lines.js";

export interface Answer {
  readonly first_wrong_lines?: readonly string[];
  readonly lines: Lines;
}

const MOST_LINES = 400;

const lineId = z.string().regex(/^\w{1,12}\.\w{1,6}$/, 'must be like "1040.15"');
const lines = z
  .record(lineId, z.int("must be a whole number of dollars"))
  .refine((given) => Object.keys(given).length <= MOST_LINES, `has more than ${MOST_LINES} lines`);

const PREPARED = z.strictObject({ lines });
const AUDITED = z.strictObject({ first_wrong_lines: z.array(lineId).max(MOST_LINES), lines });

export const answerSchema = ({ draft }: ReturnTask): z.ZodType<Answer> => (draft ? AUDITED : PREPARED);

/** An answer of the shape that the task asks for. */
export const answerWith = ({ draft }: ReturnTask, given: Lines, firstWrong: readonly string[] = []): Answer => ({
  ...(draft && { first_wrong_lines: firstWrong }),
  lines: withoutZeros(given),
});

export const firstWrongLines = ({ draft }: ReturnTask): string[] =>
  draft?.mistakes.map(({ firstLine }) => firstLine) ?? [];

export const rightAnswer = (task: ReturnTask): Answer => answerWith(task, task.key, firstWrongLines(task));
