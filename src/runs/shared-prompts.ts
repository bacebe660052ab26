/** A system prompt is most of a rollout's bytes and the same from task to task, so lines refer to one stored copy. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../core/hash.js";
import { restoreParts, type StoredParts, storeParts } from "./attachments.js";
import { makeFolder, writeWhole } from "./disk.js";
import type { Message } from "./format.js";

/** Where every task has a system prompt of its own, files would save nothing: the rest stay in their lines. */
const MOST_SHARED = 32;
export const SHARED_PROMPT_PATH = /^prompts\/[0-9a-f]{16}\.txt$/;

export type StoredMessage = Message | StoredParts | { readonly role: "system"; readonly content_file: string };

export class SharedPrompts {
  readonly #pathByText = new Map<string, string>();
  readonly #textByPath = new Map<string, string>();

  constructor(private readonly folder: string) {}

  store(message: Message): StoredMessage {
    if ("parts" in message && message.parts) return storeParts(this.folder, message, message.parts);
    if (message.role !== "system") return message;
    let path = this.#pathByText.get(message.content);
    if (path === undefined) {
      if (this.#pathByText.size >= MOST_SHARED) return message;
      path = `prompts/${sha256(message.content).slice(0, 16)}.txt`;
      makeFolder(join(this.folder, "prompts"));
      writeWhole(join(this.folder, path), message.content);
      this.#pathByText.set(message.content, path);
    }
    return { role: "system", content_file: path };
  }

  restore(message: StoredMessage): Message {
    if (!("content_file" in message))
      return "parts" in message ? restoreParts(this.folder, message as StoredParts) : message;
    const content =
      this.#textByPath.get(message.content_file) ?? readFileSync(join(this.folder, message.content_file), "utf8");
    this.#textByPath.set(message.content_file, content);
    return { role: "system", content };
  }
}
