import { textOf } from "../core/content.js";
import { denseOf, type Step, type Task } from "../core/environment.js";
import { NO_TOKENS, type Played, type Rollout, type SentMessage, type ToolCall, type ToolMessage } from "./format.js";

/** How a transcript starts. */
export function promptMessages({ prompt }: Pick<Task, "prompt">): SentMessage[] {
  return prompt.map(({ role, content }) =>
    typeof content === "string" ? { role, content } : { role, content: textOf(content), parts: content },
  );
}

export function toolMessage(call: Pick<ToolCall, "id" | "name">, step: Step): ToolMessage {
  return {
    role: "tool",
    tool_call_id: call.id,
    name: call.name,
    content: step.output,
    is_error: step.isError,
    reward: step.reward,
    score: step.score,
    ...(Object.keys(step.metadata).length > 0 && { metadata: step.metadata }),
  };
}

/** The one place that decides among the three outcomes. */
export function toRollout(played: Played, workspace?: string): Rollout {
  const { task, result, startedAt, endedAt = Date.now(), truncation = null } = played;
  const ending = "error" in result ? undefined : result;
  const modelFault = truncation !== null || ending?.grade.parse_failed;
  return {
    id: task.id,
    repeat: played.repeat,
    outcome: ending ? (modelFault ? "model_fault" : "scored") : "unscored",
    reward: ending?.grade.reward ?? null,
    dense: ending ? denseOf(ending.grade) : null,
    truncation,
    ...played.course,
    error: "error" in result ? result.error : null,
    grade: ending?.grade ?? null,
    labels: task.labels,
    tokens: played.tokens ?? NO_TOKENS,
    started_at: new Date(startedAt).toISOString(),
    duration_ms: endedAt - startedAt,
    completion: ending?.completion ?? null,
    details: ending?.details,
    workspace,
    transcript: played.transcript,
  };
}
