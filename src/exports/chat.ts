import type { ToolSpec } from "../core/environment.js";
import { parseJson } from "../rows/json-text.js";
import type { Message, ToolCall } from "../runs/format.js";
import type { Columns, Row } from "./parquet.js";

const PLAIN_MESSAGE: Columns = { role: "string", content: "string" };

export const PROMPT_COLUMN = [PLAIN_MESSAGE] as const;

/** Only what the rows hold, since a chat template can mistake a null field for a filled one. */
export function chatColumns({ tools, reasoning }: { readonly tools: boolean; readonly reasoning: boolean }): Columns {
  const toolFields: Columns = {
    tool_calls: [{ id: "string", type: "string", function: { name: "string", arguments: "json" } }],
    tool_call_id: "string",
    name: "string",
  };
  const tool: Columns = { type: "string", function: { name: "string", description: "string", parameters: "json" } };
  return {
    messages: [{ ...PLAIN_MESSAGE, ...(reasoning && { reasoning_content: "string" }), ...(tools && toolFields) }],
    ...(tools && { tools: [tool] }),
  };
}

/** Chat templates take the arguments as an object. Malformed ones stay the text that the model wrote. */
const chatCall = ({ id, name, arguments: text }: ToolCall): Row => ({
  id,
  type: "function",
  function: { name, arguments: parseJson(text) ?? text },
});

function chatMessage(message: Message): Row {
  const { role, content } = message;
  if (message.role === "tool") return { role, content, tool_call_id: message.tool_call_id, name: message.name };
  if (message.role !== "assistant") return { role, content };
  return {
    role,
    content,
    reasoning_content: message.reasoning || undefined,
    tool_calls: message.tool_calls?.length ? message.tool_calls.map(chatCall) : undefined,
  };
}

const chatTool = ({ name, description, input_schema }: ToolSpec): Row => ({
  type: "function",
  function: { name, description, parameters: input_schema },
});

/** `messages` and `tools`, as Hugging Face chat templates take them. */
export function chatFields(transcript: readonly Message[], tools: readonly ToolSpec[] = []): Row {
  return { messages: transcript.map(chatMessage), tools: tools.length > 0 ? tools.map(chatTool) : undefined };
}
