/** The wire formats of chat completions and of Anthropic's messages, for the scripted endpoint. */
import type { IncomingHttpHeaders } from "node:http";
import type { Provider } from "../../src/runs/settings.js";

export interface ModelRequest {
  provider: Provider;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: tests look into the raw request freely
  body: any;
  /** The system prompt first, if any. Each tool result is a message of its own, on every provider. */
  messages: { role: string; text: string }[];
  tools: string[];
  /** How many replies the conversation already holds. */
  turn: number;
  /** From 0, over all requests. */
  index: number;
}

export interface ModelReply {
  text?: string | null;
  reasoning?: string;
  /** A string input is sent as it is, so that it can be malformed. */
  toolCalls?: { name: string; input: unknown; id?: string }[];
  /** The token limit cut the reply off. */
  truncated?: boolean;
  inputTokens?: number;
  outputTokens?: number;
  /** Sends the first half of the reply, then falls silent or drops the connection. */
  breakOff?: "hang" | "drop";
}

const textOf = (content): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");

export function readConversation(body): Pick<ModelRequest, "messages" | "tools" | "turn"> {
  const messages = body.system ? [{ role: "system", text: textOf(body.system) }] : [];
  for (const { role, content } of body.messages) {
    const results = Array.isArray(content) ? content.filter(({ type }) => type === "tool_result") : [];
    messages.push(...results.map((result) => ({ role: "tool", text: textOf(result.content) })));
    if (results.length === 0 || textOf(content)) messages.push({ role, text: textOf(content) });
  }
  return {
    messages,
    tools: (body.tools ?? []).map((tool) => tool.function?.name ?? tool.name),
    turn: messages.filter(({ role }) => role === "assistant").length,
  };
}

export const halves = (text: string) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

export const callsOf = (request: ModelRequest, reply: ModelReply) =>
  (reply.toolCalls ?? []).map(({ name, input, id }, index) => ({
    id: id ?? `call_${request.index}_${index}`,
    name,
    text: typeof input === "string" ? input : JSON.stringify(input),
  }));

export function openAiCompletion(request: ModelRequest, reply: ModelReply) {
  const calls = callsOf(request, reply).map(({ id, name, text }) => ({
    id,
    type: "function",
    function: { name, arguments: text },
  }));
  const { inputTokens = 100, outputTokens = 10 } = reply;
  const message = {
    role: "assistant",
    content: reply.text ?? null,
    reasoning_content: reply.reasoning,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  const finish_reason = reply.truncated ? "length" : calls.length > 0 ? "tool_calls" : "stop";
  return {
    id: `chatcmpl-${request.index}`,
    object: "chat.completion",
    created: 1,
    model: request.body.model,
    choices: [{ index: 0, message, finish_reason }],
    usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens },
  };
}

export function openAiChunks(request: ModelRequest, reply: ModelReply): string[] {
  const { choices, usage, ...head } = openAiCompletion(request, reply);
  const [{ message, finish_reason }] = choices;
  const deltas = [
    { role: "assistant" },
    ...(reply.reasoning ? halves(reply.reasoning).map((reasoning_content) => ({ reasoning_content })) : []),
    ...(reply.text ? halves(reply.text).map((content) => ({ content })) : []),
    ...(message.tool_calls ?? []).flatMap((call, index) => [
      { tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: "" } }] },
      ...halves(call.function.arguments).map((part) => ({ tool_calls: [{ index, function: { arguments: part } }] })),
    ]),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(request.body.stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ];
  const lines = chunks.map((chunk) => JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }));
  return [...lines, "[DONE]"].map((line) => `data: ${line}\n\n`);
}

function anthropicParts(request: ModelRequest, reply: ModelReply) {
  const calls = callsOf(request, reply);
  const { reasoning, text, inputTokens = 100, outputTokens = 10 } = reply;
  const blocks = [
    ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: `signed:${reasoning}` }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...calls.map(({ id, name, text }) => ({ type: "tool_use", id, name, input: text })),
  ];
  const head = { id: `msg_${request.index}`, type: "message", role: "assistant", model: request.body.model };
  const stop_reason = reply.truncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
  const usage = { input_tokens: inputTokens, output_tokens: outputTokens };
  return { head, blocks, stop: { stop_reason, stop_sequence: null }, usage };
}

export function anthropicMessage(request: ModelRequest, reply: ModelReply) {
  const { head, blocks, stop, usage } = anthropicParts(request, reply);
  const content = blocks.map((block) => ("input" in block ? { ...block, input: JSON.parse(block.input) } : block));
  return { ...head, content, ...stop, usage };
}

function streamedBlock(block) {
  const pieces = (type: string, field: string, text: string) => halves(text).map((part) => ({ type, [field]: part }));
  if (block.type === "text") return { start: { ...block, text: "" }, deltas: pieces("text_delta", "text", block.text) };
  if (block.type === "tool_use") {
    return { start: { ...block, input: {} }, deltas: pieces("input_json_delta", "partial_json", block.input) };
  }
  const signature = { type: "signature_delta", signature: block.signature };
  return {
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [...pieces("thinking_delta", "thinking", block.thinking), signature],
  };
}

export function anthropicEvents(request: ModelRequest, reply: ModelReply): string[] {
  const { head, blocks, stop, usage } = anthropicParts(request, reply);
  const opening = { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const events = [
    { type: "message_start", message: opening },
    { type: "ping" },
    ...blocks
      .map(streamedBlock)
      .flatMap(({ start, deltas }, index) => [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
    { type: "message_delta", delta: stop, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
