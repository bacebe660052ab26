/** Anthropic's Messages API. */
import { attachmentOf, type Part } from "../../core/content.js";
import type { Message, Tokens } from "../format.js";
import {
  assistantMessage,
  type Conversation,
  countOf,
  type Dialect,
  parseArguments,
  type Reply,
  type ReplyReader,
} from "./dialect.js";
import { replyOf } from "./ending.js";

interface Block {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  input?: unknown;
}

interface Usage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens_details?: { thinking_tokens?: number };
}

/** A stream event, or a whole message. */
interface Event {
  readonly type?: string;
  readonly message?: Event;
  readonly content?: readonly Block[];
  readonly stop_reason?: string | null;
  readonly usage?: Usage;
  readonly index?: number;
  readonly content_block?: Block;
  readonly delta?: Partial<Block> & { partial_json?: string; stop_reason?: string | null };
}

/** The API demands a limit. This one leaves room for long reasoning. */
export const ANTHROPIC_MAX_TOKENS = 32_000;
const CACHED = { cache_control: { type: "ephemeral" } };
const QUIRKS = { noDisplay: /thinking\.(\w+\.)?display/ };

/** Each reply's blocks, in order and with their signatures, as they must be sent back. */
const asReceived = new WeakMap<Message, readonly Block[]>();

export const anthropic: Dialect<keyof typeof QUIRKS> = {
  path: (base) => `${base.replace(/\/v1(\/messages)?$/, "")}/v1/messages`,
  headers: (apiKey) => ({ "anthropic-version": "2023-06-01", ...(apiKey && { "x-api-key": apiKey }) }),
  quirks: QUIRKS,
  body: (conversation, settings, quirks) => {
    const { model, max_tokens = ANTHROPIC_MAX_TOKENS, temperature, reasoning_effort, stream = true } = settings;
    // Newer models send their thinking empty unless a summary is asked for.
    const thinking = { type: "adaptive", display: quirks.has("noDisplay") ? undefined : "summarized" };
    const system = conversation.messages.find(({ role }) => role === "system");
    return {
      model,
      max_tokens,
      ...(system && { system: [{ type: "text", text: system.content, ...CACHED }] }),
      messages: turnsOf(conversation),
      ...(conversation.tools.length > 0 && { tools: conversation.tools }),
      temperature,
      ...(reasoning_effort && { thinking, output_config: { effort: reasoning_effort } }),
      stream,
    };
  },
  reader: (conversation) => new EventReader(conversation),
};

/** Roles must alternate, so all that lies between two replies is one user turn. */
function turnsOf({ messages, tools }: Conversation): object[] {
  const turns: { role: string; content: object[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const blocks = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocks);
    else if (blocks.length > 0) turns.push({ role, content: [...blocks] });
  }
  // An agent sends all this again next turn, at a fraction of the price if it is cached.
  const newest = turns.at(-1)?.content;
  if (newest && tools.length > 0) newest.push({ ...newest.pop(), ...CACHED });
  return turns;
}

function blocksOf(message: Message): readonly object[] {
  switch (message.role) {
    case "system":
      return [];
    case "user":
      return message.parts?.map(blockOf) ?? [{ type: "text", text: message.content }];
    case "assistant":
      return asReceived.get(message) ?? [];
    case "tool": {
      const { tool_call_id, content, is_error } = message;
      return [{ type: "tool_result", tool_use_id: tool_call_id, content: content || "(no output)", is_error }];
    }
  }
}

function blockOf(part: Part): object {
  if (part.type === "text") return part;
  const { mediaType, base64, filename } = attachmentOf(part);
  const source = { type: "base64", media_type: mediaType, data: base64 };
  if (mediaType.startsWith("image/")) return { type: "image", source };
  if (mediaType === "application/pdf") return { type: "document", title: filename, source };
  // The only other kind of document that the API takes.
  const text = { type: "text", media_type: "text/plain", data: Buffer.from(base64, "base64").toString() };
  return { type: "document", title: filename, source: mediaType.startsWith("text/") ? text : source };
}

class EventReader implements ReplyReader {
  readonly #blocks = new Map<number | undefined, Block>();
  readonly #streamedInput = new Map<Block, string>();
  readonly #usage: Usage = {};
  #stopReason = "";

  constructor(private readonly conversation: Conversation) {}

  take(event: Event): boolean {
    if (event.message) this.take(event.message);
    for (const [index, block] of event.content?.entries() ?? []) this.#blocks.set(index, block);
    if (event.content_block) this.#blocks.set(event.index, event.content_block);
    // Counts in a later event are running totals, or null.
    Object.assign(this.#usage, Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count)));
    this.#stopReason = event.stop_reason ?? event.delta?.stop_reason ?? this.#stopReason;

    const { delta } = event;
    const block = this.#blocks.get(event.index);
    if (block && delta) {
      for (const field of ["text", "thinking", "signature"] as const) {
        if (delta[field]) block[field] = (block[field] ?? "") + delta[field];
      }
      if (delta.partial_json)
        this.#streamedInput.set(block, (this.#streamedInput.get(block) ?? "") + delta.partial_json);
    }
    return Boolean(event.content_block || delta?.text || delta?.thinking || delta?.signature || delta?.partial_json);
  }

  finish(): Reply {
    const blocks = [...this.#blocks.values()];
    const joined = (field: "text" | "thinking") => blocks.map((block) => block[field] ?? "").join("");
    const calls = blocks
      .filter(({ type }) => type === "tool_use")
      .map((block) => ({ id: block.id ?? "", name: block.name ?? "", arguments: this.#inputOf(block) }));
    const message = assistantMessage(joined("text"), joined("thinking"), calls);
    asReceived.set(message, this.#toSendBack(blocks));
    return replyOf(message, this.#stopReason, this.#tokens(), this.conversation);
  }

  #inputOf(block: Block): string {
    return this.#streamedInput.get(block) ?? JSON.stringify(block.input ?? {});
  }

  /** The API refuses blank text, an input that is no object, and a turn that ends in thinking, as a cut one may. */
  #toSendBack(blocks: readonly Block[]): Block[] {
    const kept = blocks
      .filter(({ type, text }) => type !== "text" || text?.trim())
      .map((block) =>
        block.type === "tool_use" ? { ...block, input: parseArguments(this.#inputOf(block)) ?? {} } : block,
      );
    return kept.slice(0, kept.findLastIndex(({ type }) => !type.endsWith("thinking")) + 1);
  }

  #tokens(): Tokens {
    const usage = this.#usage;
    const cached = countOf(usage.cache_read_input_tokens);
    return {
      input: countOf(usage.input_tokens) + countOf(usage.cache_creation_input_tokens) + cached,
      output: countOf(usage.output_tokens),
      cached,
      reasoning: countOf(usage.output_tokens_details?.thinking_tokens),
    };
  }
}
