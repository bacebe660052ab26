/** OpenAI's chat completions, as vLLM, SGLang, llama.cpp, Ollama, OpenRouter and others also speak them. */
import type { Part } from "../../core/content.js";
import type { Message, SentMessage } from "../format.js";
import { bearer, type Dialect } from "./dialect.js";
import { asReceived, ChunkReader } from "./openai-reader.js";

const QUIRKS = {
  // Tried second, because servers that do not know this name ignore it, and then nothing limits the reply.
  newerLimitName: /max_completion_tokens/,
  reasoningOnEveryReply: /reasoning_content.{0,80}(passed back|missing)|missing.{0,20}reasoning_content/i,
  noStreamOptions: /stream_options/,
};

export const openai: Dialect<keyof typeof QUIRKS> = {
  path: (base) => `${base.replace(/\/chat\/completions$/, "")}/chat/completions`,
  headers: bearer,
  quirks: QUIRKS,
  body: ({ messages, tools }, { model, max_tokens, temperature, reasoning_effort, stream = true }, quirks) => ({
    model,
    messages: joinUserTurns(messages).map((message) => toWire(message, quirks.has("reasoningOnEveryReply"))),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, input_schema }) => ({
        type: "function",
        function: { name, description, parameters: input_schema },
      })),
    }),
    [quirks.has("newerLimitName") ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    temperature,
    reasoning_effort,
    ...(stream && { stream }),
    ...(stream && !quirks.has("noStreamOptions") && { stream_options: { include_usage: true } }),
  }),
  reader: (conversation) => new ChunkReader(conversation),
};

/** Some chat templates refuse two user messages in a row. */
function joinUserTurns(messages: readonly Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role === "user" && last?.role === "user") joined[joined.length - 1] = join(last, message);
    else joined.push(message);
  }
  return joined;
}

function join(first: SentMessage, second: SentMessage): SentMessage {
  const partsOf = ({ parts, content }: SentMessage): readonly Part[] => parts ?? [{ type: "text", text: content }];
  const parts = (first.parts ?? second.parts) && [...partsOf(first), ...partsOf(second)];
  return { role: "user", content: `${first.content}\n\n${second.content}`, parts };
}

function toWire(message: Message, needsReasoning: boolean): object {
  const { role, content } = message;
  if (role === "tool") return { role, tool_call_id: message.tool_call_id, content };
  if (role !== "assistant") return { role, content: message.parts ?? content };
  const reply = asReceived.get(message) ?? { role, content };
  return needsReasoning ? { ...reply, reasoning_content: message.reasoning ?? " " } : reply;
}
