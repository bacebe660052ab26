import type { ToolSpec } from "../../core/environment.js";
import type { AssistantMessage, Message, Tokens, ToolCall } from "../format.js";
import type { Settings } from "../settings.js";
import { ModelFault } from "./fault.js";

export interface Conversation {
  readonly messages: readonly Message[];
  readonly tools: readonly ToolSpec[];
}

export interface Reply {
  readonly message: AssistantMessage;
  /** The limit that cut the reply off. */
  readonly cutOff: "max_tokens" | "context" | null;
  readonly tokens: Tokens;
}

/** An empty reply that is either a router's fault or an agent with nothing to add. If it keeps coming, it stands. */
export class DoubtfulSilence extends ModelFault {
  constructor(readonly reply: Reply) {
    super("passing", "the reply was empty");
  }
}

/** One provider's wire format. It remembers the signed reasoning of its own replies, and sends that back unchanged. */
export interface Dialect {
  path(basePath: string): string;
  headers(apiKey: string | undefined): Record<string, string>;
  body(conversation: Conversation, settings: Settings, url: URL): Record<string, unknown>;
  reader(conversation: Conversation): ReplyReader;
}

/** Builds one reply from stream events, or from one whole response. Both methods throw `ModelFault`. */
export interface ReplyReader {
  /** False for an event that only keeps the connection open. */
  take(payload: object): boolean;
  /** `whole` says that the transport saw the response's proper end. */
  finish(whole: boolean): Reply;
}

export function assistantMessage(content: string, reasoning: string, calls: readonly ToolCall[]): AssistantMessage {
  return {
    role: "assistant",
    content,
    ...(reasoning !== "" && { reasoning }),
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

export const isEmpty = ({ content, reasoning, tool_calls }: AssistantMessage): boolean =>
  content.trim() === "" && !reasoning && !tool_calls;

/** Undefined unless the text is a JSON object. A tool without parameters is often called with no text at all. */
export function parseArguments(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A count that a server left out, or garbled, is 0. */
export const countOf = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);
