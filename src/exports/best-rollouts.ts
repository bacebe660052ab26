import type { Environment, ToolSpec } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { isHidden } from "../report/digest.js";
import { inBatches, mapInOrder } from "../rows/in-order.js";
import type { Rollout } from "../runs/format.js";
import type { Position, RunReader, Warn } from "../runs/reader.js";
import { chatColumns, chatFields, hasParts } from "./chat.js";
import { batchSize, encodeBatch, type Format, joinBatches } from "./formats.js";
import type { Columns, Row } from "./parquet.js";

export interface BestRolloutOptions {
  /** Defaults to "jsonl". */
  readonly format?: Format;
  /** Defaults to 1: only what is exactly right. */
  readonly minReward?: number;
  readonly includeHidden?: boolean;
  readonly onWarning?: Warn;
}

interface Choice extends Position {
  readonly id: string;
  readonly reward: number;
  readonly repeat: number;
  readonly usesTools: boolean;
  readonly reasons: boolean;
  readonly parts: boolean;
}

function choiceOf({ id, repeat, reward, transcript }: Rollout, { offset, length }: Position): Choice {
  const usesTools = transcript.some(({ role }) => role === "tool");
  const reasons = transcript.some((message) => message.role === "assistant" && message.reasoning);
  return { id, repeat, reward: reward ?? 0, usesTools, reasons, parts: hasParts(transcript), offset, length };
}

/** Ties go to the first repeat and rows go by id, so the order in which rollouts ended does not show. */
async function chooseBest(run: RunReader, options: BestRolloutOptions): Promise<Choice[]> {
  const best = new Map<string, Choice>();
  for await (const entry of run.rollouts(options.onWarning)) {
    if (isHidden(run.manifest, entry.rollout) && !options.includeHidden) {
      throw new InputError(
        `${run.folder} is on a hidden split: pass --include-hidden to export its prompts and answers`,
      );
    }
    if (entry.rollout.reward === null) continue;
    const choice = choiceOf(entry.rollout, entry);
    const rival = best.get(choice.id);
    if (!rival || (choice.reward - rival.reward || rival.repeat - choice.repeat) > 0) best.set(choice.id, choice);
  }
  const { minReward = 1 } = options;
  const chosen = [...best.values()].filter(({ reward }) => reward >= minReward);
  if (chosen.length > 0) return chosen.sort((a, b) => (a.id < b.id ? -1 : 1));
  const highest = [...best.values()].reduce((most, { reward }) => Math.max(most, reward), 0);
  const advice = best.size > 0 ? `the best has ${highest}: lower --min-reward` : "none is scored";
  throw new InputError(`no rollout in ${run.folder} has a reward of ${minReward} or more; ${advice}`);
}

/** A run does not store the tools' schemas. A single-turn task has a tool only where a client submits through one. */
async function toolsOf(environment: Environment, id: string): Promise<readonly ToolSpec[]> {
  const episode = await environment.start(id, { submitTool: true });
  await episode.close();
  return episode.tools;
}

/** The bytes of a file of `{id, reward, messages, tools}` rows: each task's best rollout, if it is good enough. */
export async function* exportBestRollouts(
  environment: Environment,
  run: RunReader,
  options: BestRolloutOptions = {},
): AsyncGenerator<Uint8Array> {
  if (run.manifest.env !== environment.name) {
    throw new InputError(`${run.folder} is a run of ${run.manifest.env}, not of ${environment.name}`);
  }
  const { format = "jsonl" } = options;
  const chosen = await chooseBest(run, options);
  const toolUser = chosen.find(({ usesTools }) => usesTools);
  const tools = toolUser && (await toolsOf(environment, toolUser.id));
  const reasoning = chosen.some(({ reasons }) => reasons);
  const parts = chosen.some((choice) => choice.parts);
  const columns: Columns = {
    id: "string",
    reward: "float",
    ...chatColumns({ tools: Boolean(tools), reasoning, parts }),
  };
  const batches = mapInOrder(inBatches(chosen, batchSize(format, environment.agentic || parts)), 1, async (choices) => {
    const rows: Row[] = [];
    for (const choice of choices) {
      const { id, reward, transcript } = await run.rolloutAt(choice);
      rows.push({ id, reward, ...chatFields(transcript, parts, tools) });
    }
    return encodeBatch(format, columns, rows);
  });
  yield* joinBatches(format, columns, batches);
}
