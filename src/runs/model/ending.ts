/** How a reply ended, in any provider's words. Only an ending that is listed here makes a reply. */
import { withoutThinking } from "../../core/thinking.js";
import type { AssistantMessage, Tokens } from "../format.js";
import type { Conversation, Reply } from "./dialect.js";
import { ModelFault } from "./fault.js";

const ENDINGS = {
  blocked: /content_filter|safety|recitation|refusal|blocklist|prohibited|spii|sensitive|guardrail|toxic/i,
  bad_call: /function_call_filter|(malformed|unexpected|invalid|too_many)_(function|tool)/i,
  max_tokens: /^(length|max_tokens|max_output_tokens)$/i,
  context: /^(model_length|model_context_window_exceeded)$/i,
  paused: /^(pause_turn|commentary)$/,
  calls: /^(tool_calls?|tool_use|function_call)$/i,
  done: /^(stop|end_turn|stop_sequence|eos|eos_token|completed?)$/i,
};
type Ending = keyof typeof ENDINGS;

/** The markup of a call, which the server's parser left in the text. */
const CALL_IN_TEXT =
  /<(\w+:)?tool_call>|<function=|<invoke name=|\[TOOL_CALLS\]|<[|｜](tool.call|python_tag)|^\s*(```\w*\s*)?\{\s*"name":\s*"\w+",\s*"(arguments|parameters)":/;

export function endingOf(reason: string): Ending | undefined {
  return (Object.keys(ENDINGS) as Ending[]).find((ending) => ENDINGS[ending].test(reason));
}

export const isOrdinary = (reason: string): boolean => ENDINGS.done.test(reason) || ENDINGS.calls.test(reason);

/** Throws a `ModelFault` unless the model, or a limit on it, ended this reply. */
export function replyOf(message: AssistantMessage, reason: string, tokens: Tokens, { tools }: Conversation): Reply {
  const ending = endingOf(reason);
  if (reason === "") throw new ModelFault("passing", "the reply broke off before its end");
  if (!ending) throw new ModelFault("passing", `the server gave up the reply (${reason})`);
  if (ending === "blocked") throw new ModelFault("blocked", `the provider's content filter cut the reply (${reason})`);

  const isEmpty = message.content.trim() === "" && !message.reasoning && !message.tool_calls;
  if (ending === "max_tokens" || ending === "context") {
    const hadNoRoom = isEmpty && tokens.input > 0 && tokens.output === 0;
    if (hadNoRoom) throw new ModelFault("context", "the prompt left no room for a reply");
    return { message, cutOff: ending, tokens };
  }
  // Only an agent can be told that its reply was of no use, and only if it was the model that ran.
  const isAgent = tools.length > 0;
  if (isEmpty && !(isAgent && (tokens.output > 0 || ending === "bad_call"))) {
    throw new ModelFault("passing", "the reply was empty");
  }
  if (!isAgent && ending !== "done") throw new ModelFault("passing", `the reply was not finished (${reason})`);
  return { message, cutOff: null, tokens, stall: isAgent ? stallOf(message, ending) : undefined };
}

function stallOf({ content, tool_calls }: AssistantMessage, ending: Ending): Reply["stall"] {
  if (tool_calls) return undefined;
  const { text, stillThinking } = withoutThinking(content);
  if (ending === "bad_call" || ending === "calls" || CALL_IN_TEXT.test(text)) return "bad_call";
  return ending === "paused" || stillThinking || text.trim() === "" ? "no_action" : undefined;
}
