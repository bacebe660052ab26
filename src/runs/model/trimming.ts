/** Some servers cut a prompt down to their window and say nothing. Only their count of its tokens gives that away. */
import type { ToolSpec } from "../../core/environment.js";
import { withoutThinking } from "../../core/thinking.js";
import type { Message } from "../format.js";
import { argumentsToSendBack, type Conversation } from "./dialect.js";

/** Words, short runs of digits, and runs of signs. Tokenizers split text at least this finely, or very nearly. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
const LEAST_TOKENS_A_PIECE = 0.8;
/** Some gateways only estimate their count, from the length of the text. */
const MOST_CHARACTERS_A_TOKEN = 5;
/** No window is this small, so a lower count is a placeholder, or leaves out what was cached. */
const SMALLEST_WINDOW = 1000;
/** A router's providers differ in their chat templates, and so in their counts for one prompt. */
const LEAST_SHARE_OF_EARLIER_COUNT = 0.85;

/** Knows the fewest tokens that a conversation can have. Reasoning and pictures count as none, as servers differ. */
export class TrimmingCheck {
  readonly #least = new WeakMap<Message | ToolSpec, number>();
  /** By the last message of a request that held no reply yet: what the server counted for that request. */
  readonly #openings = new WeakMap<Message, number>();

  /** How many tokens were sent at the least, if `counted` falls short of that. */
  shortOf({ messages, tools }: Conversation, counted: number): number | undefined {
    if (counted <= SMALLEST_WINDOW) return undefined;
    const firstReply = messages.findIndex(({ role }) => role === "assistant");
    const opening = firstReply < 0 ? messages : messages.slice(0, firstReply);
    const lastOfOpening = opening.at(-1);
    if (firstReply < 0 && lastOfOpening) this.#openings.set(lastOfOpening, counted);

    const earlier = (lastOfOpening && this.#openings.get(lastOfOpening)) ?? 0;
    const inOpening = Math.max(this.#leastTokens([...tools, ...opening]), earlier * LEAST_SHARE_OF_EARLIER_COUNT);
    const least = Math.floor(inOpening + this.#leastTokens(messages.slice(opening.length)));
    return counted < least ? least : undefined;
  }

  #leastTokens(items: readonly (Message | ToolSpec)[]): number {
    let total = 0;
    for (const item of items) {
      const least = this.#least.get(item) ?? leastTokensIn(textOf(item));
      this.#least.set(item, least);
      total += least;
    }
    return total;
  }
}

function leastTokensIn(text: string): number {
  const pieces = text.match(PIECE)?.length ?? 0;
  return Math.min(pieces * LEAST_TOKENS_A_PIECE, text.length / MOST_CHARACTERS_A_TOKEN);
}

function textOf(item: Message | ToolSpec): string {
  if (!("role" in item)) return item.description;
  if (item.role !== "assistant") return item.content;
  // Templates drop earlier thinking, and may write arguments without JSON's escapes.
  const calls = (item.tool_calls ?? []).map((call) => argumentsToSendBack(call.arguments).replace(/\\(u....|.)/g, " "));
  return [withoutThinking(item.content).text, ...calls].join(" ");
}
