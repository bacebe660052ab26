import type { Content } from "../core/content.js";
import type { ToolSpec } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { parseJson } from "../rows/json-text.js";
import type { Message, ToolCall } from "../runs/format.js";
import type { Columns, Row } from "./parquet.js";

const PART: Columns = {
  type: "string",
  text: "string",
  image_url: { url: "string" },
  file: { filename: "string", file_data: "string" },
};

export const messageColumns = (parts: boolean): Columns => ({ role: "string", content: parts ? [PART] : "string" });

export const hasParts = (transcript: readonly Message[]): boolean => transcript.some((message) => "parts" in message);

/** A column has one type, so in a file with any picture or file, every message's content is a list of parts. */
function contentOf(message: Message, parts: boolean): Content {
  const own = "parts" in message ? message.parts : undefined;
  if (parts) return own ?? [{ type: "text", text: message.content }];
  if (own) throw new InputError("the first task is only text, and a later one is not: export them apart");
  return message.content;
}

/** Only what the rows hold, since a chat template can mistake a null field for a filled one. */
export function chatColumns({
  tools,
  reasoning,
  parts,
}: Readonly<Record<"tools" | "reasoning" | "parts", boolean>>): Columns {
  const toolFields: Columns = {
    tool_calls: [{ id: "string", type: "string", function: { name: "string", arguments: "json" } }],
    tool_call_id: "string",
    name: "string",
  };
  const tool: Columns = { type: "string", function: { name: "string", description: "string", parameters: "json" } };
  return {
    messages: [
      { ...messageColumns(parts), ...(reasoning && { reasoning_content: "string" }), ...(tools && toolFields) },
    ],
    ...(tools && { tools: [tool] }),
  };
}

/** Chat templates take the arguments as an object. Malformed ones stay the text that the model wrote. */
const chatCall = ({ id, name, arguments: text }: ToolCall): Row => ({
  id,
  type: "function",
  function: { name, arguments: parseJson(text) ?? text },
});

export function chatMessage(message: Message, parts: boolean): Row {
  const { role } = message;
  const content = contentOf(message, parts);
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
export function chatFields(transcript: readonly Message[], parts: boolean, tools: readonly ToolSpec[] = []): Row {
  return {
    messages: transcript.map((message) => chatMessage(message, parts)),
    tools: tools.length > 0 ? tools.map(chatTool) : undefined,
  };
}
