import type { PromptMessage, Step } from "../core/environment.js";
import type { Message } from "../runs/format.js";
import { promptMessages, toolMessage } from "../runs/rollout.js";
import { LIMITS } from "./options.js";

/** All that a server sees of a conversation: the prompt, the tool calls and their results. */
export class Transcript {
  readonly messages: Message[];
  #characters = 0;

  constructor(prompt: readonly PromptMessage[]) {
    this.messages = promptMessages({ prompt });
  }

  add(id: string, name: string, input: unknown, step: Step): void {
    if (this.#characters > LIMITS.transcriptCharacters) return;
    const call = { id, name, arguments: argumentText(input) };
    const result = toolMessage(call, step);
    this.messages.push({ role: "assistant", content: "", tool_calls: [call] }, result);
    this.#characters += JSON.stringify(result).length + name.length + call.arguments.length;
    if (this.#characters > LIMITS.transcriptCharacters) {
      this.messages.push({ role: "user", content: "[The transcript is full. Later calls count, but are not shown.]" });
    }
  }
}

function argumentText(input: unknown): string {
  try {
    return JSON.stringify(input);
  } catch {
    return "[nested too deeply to record]";
  }
}
