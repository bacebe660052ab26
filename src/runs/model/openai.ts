/** OpenAI's chat completions, as vLLM, SGLang, llama.cpp, Ollama, OpenRouter and others also speak them. */
import { randomUUID } from "node:crypto";
import { type Message, NO_TOKENS, type ToolCall } from "../format.js";
import {
  assistantMessage,
  countOf,
  type Dialect,
  DoubtfulSilence,
  isEmpty,
  parseArguments,
  type Reply,
  type ReplyReader,
} from "./dialect.js";
import { faultFromEvent, ModelFault } from "./fault.js";

interface Chunk {
  readonly error?: unknown;
  readonly choices?: readonly Choice[];
  readonly usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number };
    completion_tokens_details?: { reasoning_tokens?: number };
  };
}

interface Choice {
  readonly index?: number;
  readonly delta?: Delta;
  readonly message?: Delta;
  readonly finish_reason?: string | null;
  readonly error?: unknown;
}

type Content = string | null | readonly { text?: string; thinking?: Content }[];

interface Delta {
  readonly content?: Content;
  readonly refusal?: string | null;
  readonly reasoning?: string | null;
  readonly reasoning_content?: string | null;
  readonly reasoning_details?: readonly ReasoningDetail[];
  readonly tool_calls?: readonly CallDelta[];
}

interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  signature?: string;
}

interface CallDelta {
  readonly index?: number;
  readonly id?: string;
  readonly function?: { name?: string; arguments?: string | object };
  /** Where Gemini puts its thought signature. */
  readonly extra_content?: unknown;
}

type Call = { -readonly [Key in keyof ToolCall]: string } & Pick<CallDelta, "index"> & { extra_content?: unknown };

/** These refuse `max_tokens` for reasoning models, while other servers know no other name. */
const NEWER_LIMIT_HOSTS = /(^|\.)(api\.openai\.com|azure\.com)$/;
const CUT_OFF: Readonly<Record<string, Reply["cutOff"]>> = { length: "max_tokens", model_length: "context" };
const SERVER_GAVE_UP = ["error", "abort", "insufficient_system_resource"];

/** Each reply as it must be sent back. */
const asReceived = new WeakMap<Message, object>();

export const openai: Dialect = {
  path: (base) => `${base.replace(/\/chat\/completions$/, "")}/chat/completions`,
  headers: (apiKey): Record<string, string> => (apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
  body: ({ messages, tools }, { model, max_tokens, temperature, reasoning_effort, stream = true }, url) => ({
    model,
    messages: joinUserTurns(messages).map(toWire),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, input_schema }) => ({
        type: "function",
        function: { name, description, parameters: input_schema },
      })),
    }),
    [NEWER_LIMIT_HOSTS.test(url.hostname) ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    temperature,
    reasoning_effort,
    ...(stream && { stream, stream_options: { include_usage: true } }),
  }),
  reader: ({ messages }) => new ChunkReader(messages.at(-1)?.role === "tool"),
};

/** Some chat templates refuse two user messages in a row. */
function joinUserTurns(messages: readonly Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const earlier = message.role === "user" && joined.at(-1)?.role === "user" ? joined.pop() : undefined;
    joined.push(earlier ? { role: "user", content: `${earlier.content}\n\n${message.content}` } : message);
  }
  return joined;
}

function toWire(message: Message): object {
  const { role, content } = message;
  if (role === "tool") return { role, tool_call_id: message.tool_call_id, content };
  return asReceived.get(message) ?? { role, content };
}

function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  return content?.map((part) => part.text ?? "").join("") ?? "";
}

class ChunkReader implements ReplyReader {
  #content = "";
  readonly #reasoning = { reasoning_content: "", reasoning: "" };
  readonly #details: ReasoningDetail[] = [];
  #thinkingParts = "";
  readonly #calls: Call[] = [];
  #finishReason: string | undefined;
  #tokens = NO_TOKENS;

  constructor(private readonly afterTool: boolean) {}

  take({ error, choices, usage }: Chunk): boolean {
    // Asked for several replies, a stream interleaves them.
    const choice = choices?.find(({ index }) => !index);
    if (error ?? choice?.error) throw faultFromEvent(error ?? choice?.error);
    if (usage) {
      this.#tokens = {
        input: countOf(usage.prompt_tokens),
        output: countOf(usage.completion_tokens),
        cached: countOf(usage.prompt_tokens_details?.cached_tokens),
        reasoning: countOf(usage.completion_tokens_details?.reasoning_tokens),
      };
    }
    this.#finishReason = choice?.finish_reason || this.#finishReason;
    const delta = choice?.delta ?? choice?.message ?? {};
    this.#content += textOf(delta.content) + textOf(delta.refusal);
    this.#reasoning.reasoning += textOf(delta.reasoning);
    this.#reasoning.reasoning_content += textOf(delta.reasoning_content);
    if (Array.isArray(delta.content))
      this.#thinkingParts += delta.content.map((part) => textOf(part.thinking)).join("");
    for (const detail of delta.reasoning_details ?? []) this.#addDetail(detail);
    for (const call of delta.tool_calls ?? []) this.#addCall(call, choice?.delta !== undefined);
    return Object.entries(delta).some(([key, value]) => key !== "role" && value);
  }

  finish(whole: boolean): Reply {
    const reason = this.#finishReason ?? "";
    if (!whole && !reason) throw new ModelFault("passing", "the reply broke off before its end");
    if (SERVER_GAVE_UP.includes(reason)) throw new ModelFault("passing", `the server gave up the reply (${reason})`);
    if (reason === "content_filter") throw new ModelFault("rejected", "the provider's content filter cut the reply");

    for (const call of this.#calls) call.id ||= `call_${randomUUID().slice(0, 8)}`;
    const calls = this.#calls.map(({ id, name, arguments: text }) => ({ id, name, arguments: text }));
    const detailed = this.#details.map(({ text, summary }) => text ?? summary ?? "").join("");
    const reasoning = this.#reasoning.reasoning_content || this.#reasoning.reasoning || detailed || this.#thinkingParts;
    const message = assistantMessage(this.#content, reasoning, calls);
    const reply = { message, cutOff: CUT_OFF[reason] ?? null, tokens: this.#tokens };
    if (isEmpty(message) && !reply.cutOff) {
      const modelRan = reason === "stop" && this.#tokens.output > 0;
      throw this.afterTool && modelRan ? new DoubtfulSilence(reply) : new ModelFault("passing", "the reply was empty");
    }
    asReceived.set(message, this.#toSendBack());
    return reply;
  }

  /** Reasoning returns under the names it came by. Broken arguments do not: servers parse them, and would refuse. */
  #toSendBack(): object {
    const calls = this.#calls.map(({ id, name, arguments: text, extra_content }) => ({
      id,
      type: "function",
      function: { name: name || "unnamed", arguments: text.trim() && parseArguments(text) ? text : "{}" },
      extra_content,
    }));
    return {
      role: "assistant",
      content: this.#content || (calls.length > 0 ? null : ""),
      ...Object.fromEntries(Object.entries(this.#reasoning).filter(([, text]) => text)),
      ...(this.#details.length > 0 && { reasoning_details: this.#details }),
      ...(calls.length > 0 && { tool_calls: calls }),
    };
  }

  /** A stream sends one detail's text in pieces, and its signature last. */
  #addDetail(piece: ReasoningDetail): void {
    const last = this.#details.at(-1);
    const field = piece.type === "reasoning.summary" ? "summary" : "text";
    const continues = last?.type === piece.type && last?.index === piece.index && piece.type !== "reasoning.encrypted";
    if (last && continues && !last.signature) {
      Object.assign(last, piece, { [field]: (last[field] ?? "") + (piece[field] ?? "") });
    } else {
      this.#details.push({ ...piece });
    }
  }

  /** Some servers number every call 0, or none at all, so a new id also starts a new call. */
  #addCall({ index, id, function: called, extra_content }: CallDelta, streamed: boolean): void {
    let call = streamed ? this.#calls.findLast((known) => known.index === index) : undefined;
    if (!call || (called?.name && call.name && id !== call.id)) {
      call = { index, id: "", name: "", arguments: "" };
      this.#calls.push(call);
    }
    const text = called?.arguments ?? "";
    call.id ||= textOf(id);
    call.name ||= textOf(called?.name);
    call.arguments += typeof text === "string" ? text : JSON.stringify(text);
    call.extra_content ??= extra_content;
  }
}
