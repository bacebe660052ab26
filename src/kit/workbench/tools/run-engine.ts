/** The two tools of our own. Their names for things come from the assignment. */
import { z } from "zod";
import type { Assignment } from "../assignment.js";
import { DEFAULT_FUNCTION, FUNCTION_NAME } from "../engine.js";
import { LIMITS, megabytes } from "../limits.js";
import { defineTool, type Tool, type ToolResult } from "./tool.js";

export interface RunRequest {
  readonly entryModule: string;
  readonly entryFunction: string;
  readonly caseIds?: readonly string[] | undefined;
  readonly caseSeconds: number;
  readonly batchSeconds: number;
}

export interface Bench {
  runEngine(request: RunRequest, signal: AbortSignal): Promise<ToolResult>;
  progress(): ToolResult;
}

export interface BenchCall {
  readonly bench: Bench;
  readonly signal: AbortSignal;
}

/** All that the tools' specifications depend on. */
export interface Wording extends Pick<Assignment, "nouns" | "entryModule" | "cpuSeconds"> {
  readonly valueRule: string;
}

const MAX_NAME_CHARACTERS = 1024;
const MAX_CASE_IDS = 10_000;

const runRequest = z.object({
  entryModule: z.string(),
  entryFunction: z.string(),
  caseIds: z.array(z.string()).optional(),
  caseSeconds: z.number(),
  batchSeconds: z.number(),
});

const secondsParameter = (limit: { default: number; most: number }, what: string) =>
  z.number().positive().default(limit.default).describe(`${what}; at most ${limit.most}`);

function description({ nouns, valueRule, cpuSeconds }: Wording): string {
  const { compressedBytes, expandedBytes, files } = LIMITS.workspace;
  return [
    `Copies /workspace into a fresh sandbox, calls your engine there on each held-out ${nouns.case}, and returns a`,
    `scoreboard. An atom is one graded ${nouns.field} of one ${nouns.case}. You earn +1 for each atom that became right`,
    `and -1 for each that stopped being right. ${valueRule}`,
    "The engine's output and exception messages are not shown. The copy leaves out .git, and is",
    `refused above ${megabytes(compressedBytes)} compressed, ${megabytes(expandedBytes)} uncompressed or ${files} files.`,
    "Runs are limited in number, trials included.",
    ...(cpuSeconds === undefined ? [] : [`A whole run may take ${cpuSeconds} seconds of CPU time.`]),
  ].join(" ");
}

export function runEngineTool(wording: Wording): Tool<BenchCall> {
  const { nouns, entryModule } = wording;
  const [cases, caseTimeout] = [`${nouns.case}s`, `per_${nouns.case}_timeout_s`];
  const name = z.string().min(1).max(MAX_NAME_CHARACTERS);
  const parameters: Record<string, z.ZodType> = {
    entry_module: name.default(entryModule).describe("A Python or JavaScript (.js, .mjs) module in /workspace"),
    entry_function: z.string().regex(FUNCTION_NAME).default(DEFAULT_FUNCTION),
    [cases]: z
      .array(name)
      .max(MAX_CASE_IDS)
      .optional()
      .describe(`Held-out ids for a trial, which moves no reward. Leave out to run all ${cases}`),
    [caseTimeout]: secondsParameter(LIMITS.caseSeconds, `CPU seconds for one ${nouns.case}`),
    batch_timeout_s: secondsParameter(LIMITS.batchSeconds, `Seconds for all; ${cases} not reached count as wrong`),
  };
  return defineTool({
    name: "run_engine",
    description: description(wording),
    parameters,
    run(input, { bench, signal }: BenchCall) {
      const request = runRequest.parse({
        entryModule: input.entry_module,
        entryFunction: input.entry_function,
        caseIds: input[cases],
        caseSeconds: input[caseTimeout],
        batchSeconds: input.batch_timeout_s,
      });
      return bench.runEngine(request, signal);
    },
  });
}

export const progressTool = defineTool({
  name: "progress",
  description: "Returns how many atoms were right in the last full run, and how many runs are left. It grades nothing.",
  parameters: {},
  run: (_, { bench }: BenchCall) => bench.progress(),
});
