/** OpenEnv's reset, step and state, whichever way they arrive. Actions are those of its MCP environments. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { textOf } from "../../core/content.js";
import { messageOf } from "../../core/errors.js";
import { HttpError } from "../../http/messages.js";
import type { Offering } from "../catalog.js";
import { standingOf } from "../payment.js";
import { toolList } from "../routes/discovery.js";
import type { Session } from "../session.js";
import type { Sessions } from "../sessions.js";

export const episodeId = z.string().min(1).max(255);

/** Strict, as a misspelt `index` would otherwise train on other tasks than were meant. */
export const resetRequest = z.strictObject({
  id: z.string().max(1000).nullish(),
  split: z.string().max(100).nullish(),
  index: z.int().nullish(),
  seed: z.int().nonnegative().nullish(),
  episode_id: episodeId.nullish(),
});

export const action = z.union(
  [
    z.object({ type: z.literal("list_tools") }),
    z.object({
      type: z.literal("call_tool").optional(),
      tool_name: z.string(),
      arguments: z.record(z.string(), z.unknown()).default({}),
    }),
  ],
  'an action is {"tool_name": ..., "arguments": {...}} or {"type": "list_tools"}',
);

export function chosenTask(offering: Offering, { id, split, index, seed }: z.infer<typeof resetRequest>): string {
  if (id != null) return id;
  const name = split ?? offering.defaultSplit;
  return offering.idAt(name, index ?? (seed ?? offering.takeTurn()) % offering.tasks(name).size);
}

export function firstObservation(sessions: Sessions, session: Session, episode_id: string) {
  sessions.attendance.attempted(session);
  const { id, prompt } = session.task;
  const text = prompt.map(({ content }) => textOf(content)).join("\n\n");
  const observation = { episode_id, task_id: id, prompt: text, messages: prompt, ...toolList(session.tools) };
  return { observation, reward: null, done: false };
}

export async function act(session: Session, chosen: z.infer<typeof action>) {
  if (chosen.type === "list_tools")
    return { observation: toolList(session.tools), reward: null, done: session.hasEnded };
  const { tool_name } = chosen;
  const { step, paid } = await session.call(randomUUID(), tool_name, chosen.arguments).catch((error) => {
    throw new HttpError(500, messageOf(error));
  });
  // OpenEnv's clients raise on `error`, so an agent's own mistake is an ordinary result.
  const metadata = { ...standingOf(step), is_error: step.isError };
  return { observation: { tool_name, result: step.output, error: null, metadata }, reward: paid, done: step.finished };
}

export const stateOf = (episode_id: string | undefined, session: Session | undefined) => ({
  episode_id: episode_id ?? null,
  step_count: session?.steps ?? 0,
  task_id: session?.task.id ?? null,
  done: session?.hasEnded ?? false,
});
