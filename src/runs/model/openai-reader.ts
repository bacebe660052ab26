/** Reads one chat completion, whole or in chunks. */
import { randomUUID } from "node:crypto";
import { type Message, NO_TOKENS, type Tokens, type ToolCall } from "../format.js";
import {
  argumentsToSendBack,
  assistantMessage,
  type Conversation,
  type Reply,
  type ReplyReader,
  tokensFrom,
} from "./dialect.js";
import { endingOf, isOrdinary, replyOf } from "./ending.js";
import { faultFromEvent } from "./read-error.js";

interface Chunk {
  readonly choices?: readonly Choice[];
  readonly usage?: Usage;
}

interface Usage {
  readonly prompt_tokens?: number;
  readonly completion_tokens?: number;
  readonly total_tokens?: number;
  readonly reasoning_tokens?: number;
  readonly prompt_tokens_details?: { cached_tokens?: number };
  readonly completion_tokens_details?: { reasoning_tokens?: number };
}

interface Choice {
  readonly index?: number;
  readonly delta?: Delta;
  readonly message?: Delta;
  readonly finish_reason?: string | null;
  /** OpenRouter, and LiteLLM below, may report "stop" for an ending that the provider named more exactly. */
  readonly native_finish_reason?: string | null;
  readonly provider_specific_fields?: Pick<Choice, "native_finish_reason">;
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
  data?: string;
}

interface CallDelta {
  readonly index?: number;
  readonly id?: string;
  readonly function?: { name?: string; arguments?: string | object };
  /** Where Gemini puts its thought signature. */
  readonly extra_content?: unknown;
}

type Call = { -readonly [Key in keyof ToolCall]: string } & Pick<CallDelta, "index"> & { extra_content?: unknown };

/** Each reply as it must be sent back. */
export const asReceived = new WeakMap<Message, object>();

export class ChunkReader implements ReplyReader {
  #content = "";
  readonly #reasoning: { reasoning_content?: string; reasoning?: string } = {};
  readonly #details: ReasoningDetail[] = [];
  #thinkingParts = "";
  readonly #calls: Call[] = [];
  #finishReason = "";
  #tokens = NO_TOKENS;

  constructor(private readonly conversation: Conversation) {}

  take({ choices, usage }: Chunk): boolean {
    if (usage) this.#tokens = tokensOf(usage);
    // Asked for several replies, a stream interleaves them.
    const choice = choices?.find(({ index }) => !index);
    if (!choice) return false;
    if (choice.error) throw faultFromEvent(choice.error);
    // A gateway may close with a "stop" of its own, after the reason that matters.
    if (!this.#finishReason || isOrdinary(this.#finishReason))
      this.#finishReason = reasonOf(choice) || this.#finishReason;

    const delta = choice.delta ?? choice.message ?? {};
    const { content, reasoning, reasoning_content } = delta;
    const text = textOf(content) + textOf(delta.refusal);
    const thinking = Array.isArray(content) ? content.map((part) => textOf(part.thinking)).join("") : "";
    this.#content += text;
    this.#thinkingParts += thinking;
    if (reasoning) this.#reasoning.reasoning = (this.#reasoning.reasoning ?? "") + textOf(reasoning);
    // DeepSeek wants this field back even where it was empty.
    if (typeof reasoning_content === "string") {
      this.#reasoning.reasoning_content = (this.#reasoning.reasoning_content ?? "") + reasoning_content;
    }
    const details = delta.reasoning_details ?? [];
    const calls = (delta.tool_calls ?? []).filter(addsToCall);
    for (const detail of details) this.#addDetail(detail);
    for (const call of calls) this.#addCall(call, choice.delta !== undefined);
    const reasons = thinking || reasoning || reasoning_content || details.some(addsToReasoning);
    return Boolean(text || reasons || calls.length);
  }

  finish(): Reply {
    for (const call of this.#calls) call.id ||= `call_${randomUUID().slice(0, 8)}`;
    const calls = this.#calls.map(({ id, name, arguments: text }) => ({ id, name, arguments: text }));
    const detailed = this.#details.map(({ text, summary }) => text ?? summary ?? "").join("");
    const reasoning = this.#reasoning.reasoning_content || this.#reasoning.reasoning || detailed || this.#thinkingParts;
    const message = assistantMessage(this.#content, reasoning, calls);
    asReceived.set(message, this.#toSendBack());
    return replyOf(message, this.#finishReason, this.#tokens, this.conversation);
  }

  /** Reasoning returns under the names it came by. */
  #toSendBack(): object {
    const calls = this.#calls.map(({ id, name, arguments: text, extra_content }) => ({
      id,
      type: "function",
      function: { name: name || "unnamed", arguments: argumentsToSendBack(text) },
      extra_content,
    }));
    return {
      role: "assistant",
      // Several servers refuse a message with neither text nor a call.
      content: this.#content || (calls.length > 0 ? null : "(no text)"),
      ...this.#reasoning,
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

const addsToCall = (call: CallDelta) =>
  call.id || call.function?.name || call.function?.arguments || call.extra_content;
const addsToReasoning = ({ text, summary, signature, data }: ReasoningDetail) => text || summary || signature || data;

function textOf(content: Content | undefined): string {
  if (typeof content === "string") return content;
  return content?.map((part) => part.text ?? "").join("") ?? "";
}

function reasonOf({ finish_reason, native_finish_reason, provider_specific_fields }: Choice): string {
  const native = native_finish_reason ?? provider_specific_fields?.native_finish_reason ?? "";
  const saysMore = endingOf(native) ? !isOrdinary(native) : /error|malformed|abort/i.test(native);
  return saysMore ? native : (finish_reason ?? "");
}

function tokensOf(usage: Usage): Tokens {
  return tokensFrom({
    input: usage.prompt_tokens,
    output: usage.completion_tokens,
    total: usage.total_tokens,
    cached: usage.prompt_tokens_details?.cached_tokens,
    reasoning: usage.completion_tokens_details?.reasoning_tokens ?? usage.reasoning_tokens,
  });
}
