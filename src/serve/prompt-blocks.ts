import { textOf } from "../core/content.js";
import type { PromptMessage } from "../core/environment.js";

const MOST_REMEMBERED = 64;
const [OPEN, COMMA, CLOSE] = [Buffer.from("["), Buffer.from(","), Buffer.from("]")];

/** Clients index every key, so a null must be written out. */
export const textBlock = (text: string) => ({ type: "text", text, detail: null });

/** A system prompt is most of an episode's bytes, and many tasks share it. */
const encodedSystemPrompts = new Map<string, Buffer>();

function encode(message: PromptMessage): Buffer {
  const { role } = message;
  const content = textOf(message.content);
  const known = role === "system" ? encodedSystemPrompts.get(content) : undefined;
  if (known) return known;
  const encoded = Buffer.from(JSON.stringify(textBlock(content)));
  if (role === "system") {
    if (encodedSystemPrompts.size === MOST_REMEMBERED) encodedSystemPrompts.clear();
    encodedSystemPrompts.set(content, encoded);
  }
  return encoded;
}

/** The JSON array of a prompt's text blocks. */
export const promptBlocks = (prompt: readonly PromptMessage[]): Buffer =>
  Buffer.concat([OPEN, ...prompt.flatMap((message) => [COMMA, encode(message)]).slice(1), CLOSE]);
