/** The Responses API's wire format, for the scripted endpoint. */
import { callsOf, halves, type ModelReply, type ModelRequest } from "./wire.js";

/** The request's items as chat messages, in which one reply is one message. */
export function inputAsMessages(input) {
  const messages = [];
  for (const { type, role, content, output } of input) {
    const isReply = role === "assistant" || type === "reasoning" || type === "function_call";
    if (!isReply) messages.push({ role: role ?? "tool", content: content ?? output });
    else if (messages.at(-1).role !== "assistant") messages.push({ role: "assistant", content: [] });
    if (role === "assistant") messages.at(-1).content = content;
  }
  return messages;
}

export function wholeResponse(request: ModelRequest, reply: ModelReply) {
  const { reasoning, text, truncated, inputTokens = 100, outputTokens = 10 } = reply;
  const { index, body } = request;
  const thought = {
    type: "reasoning",
    id: `rs_${index}`,
    summary: [{ type: "summary_text", text: reasoning }],
    encrypted_content: body.include?.includes("reasoning.encrypted_content") ? `sealed:${reasoning}` : null,
  };
  const said = { type: "message", id: `msg_${index}`, role: "assistant", content: [{ type: "output_text", text }] };
  const calls = callsOf(request, reply).map(({ id, name, text }) => ({
    type: "function_call",
    id: `fc_${id}`,
    call_id: id,
    name,
    arguments: text,
  }));
  return {
    id: `resp_${index}`,
    object: "response",
    status: truncated ? "incomplete" : "completed",
    error: null,
    incomplete_details: truncated ? { reason: "max_output_tokens" } : null,
    output: [...(reasoning ? [thought] : []), ...(text ? [said] : []), ...calls],
    usage: { input_tokens: inputTokens, output_tokens: outputTokens, total_tokens: inputTokens + outputTokens },
  };
}

export function responseEvents(request: ModelRequest, reply: ModelReply): string[] {
  const response = wholeResponse(request, reply);
  const events = [
    { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
    ...response.output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item: { type: item.type, id: item.id } },
      ...(item.type === "message" ? halves(reply.text) : []).map((delta) => ({
        type: "response.output_text.delta",
        delta,
      })),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: `response.${response.status}`, response },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
