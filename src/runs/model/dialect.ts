import type { ToolSpec } from "../../core/environment.js";
import type { AssistantMessage, Message, Tokens, ToolCall } from "../format.js";
import type { Settings } from "../settings.js";

export interface Conversation {
  readonly messages: readonly Message[];
  readonly tools: readonly ToolSpec[];
}

export interface Reply {
  readonly message: AssistantMessage;
  /** The limit that cut the reply off. */
  readonly cutOff: "max_tokens" | "context" | null;
  /** An agent stopped with no call to run, and without saying that it is done. */
  readonly stall?: "bad_call" | "no_action";
  readonly tokens: Tokens;
}

/** One provider's wire format. It remembers the signed reasoning of its own replies, and sends that back unchanged. */
export interface Dialect<Quirk extends string = string> {
  path(basePath: string): string;
  headers(apiKey: string | undefined): Record<string, string>;
  /** Ways in which servers differ, each known by the error that the usual request gets. None can move a score. */
  readonly quirks: Readonly<Record<Quirk, RegExp>>;
  body(conversation: Conversation, settings: Settings, quirks: ReadonlySet<Quirk>): Record<string, unknown>;
  reader(conversation: Conversation): ReplyReader;
}

/** Builds one reply from stream events, or from one whole response. Both methods throw `ModelFault`. */
export interface ReplyReader {
  /** False for an event that adds nothing, and so only keeps the connection open. */
  take(payload: object): boolean;
  finish(): Reply;
}

export const bearer = (apiKey: string | undefined): Record<string, string> =>
  apiKey ? { authorization: `Bearer ${apiKey}` } : {};

export function assistantMessage(content: string, reasoning: string, calls: readonly ToolCall[]): AssistantMessage {
  return {
    role: "assistant",
    content,
    ...(reasoning !== "" && { reasoning }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** Undefined unless the text is a JSON object. A tool without parameters is often called with no text at all. */
export function parseArguments(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Broken arguments do not go back: servers parse them, and would refuse. */
export const argumentsToSendBack = (text: string): string => (text.trim() && parseArguments(text) ? text : "{}");

/** A count that a server left out, or garbled, is 0. */
export const countOf = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);

/** Mends the counts of servers that leave cached tokens out of the input, or reasoning out of the output. */
export function tokensFrom(counts: Partial<Record<keyof Tokens | "total", unknown>>): Tokens {
  const cached = countOf(counts.cached);
  const reasoning = countOf(counts.reasoning);
  const including = (part: number, whole: number) => (part > whole ? part + whole : whole);
  const input = including(cached, countOf(counts.input));
  const shown = including(reasoning, countOf(counts.output));
  const hidden = input > 0 ? Math.max(0, countOf(counts.total) - input - shown) : 0;
  return { input, output: shown + hidden, cached, reasoning: Math.max(reasoning, hidden) };
}
