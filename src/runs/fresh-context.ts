import type { Message } from "./format.js";
import { isUnexplained, type ModelFault } from "./model/fault.js";

const NOTICE = [
  "Your context window filled up, so the conversation starts again here. Your files are as you left them, and so is",
  "your score. Look at the workspace and your notes to see where you are, then carry on with the task.",
].join(" ");

const LONGEST_RECAP = 20_000;
const LONGEST_EXCERPT = 1500;
/** The recap takes at most this share of the text that did not fit, which is all we know of the window's size. */
const RECAP_SHARE = 1 / 4;
/** Servers fail for many reasons, so a bare failure is put down to length only after this many characters of work. */
const LEAST_WORK_TO_BREAK_A_SERVER = 8000;

/** Whether to start afresh after a fault that has outlasted its retries. Not every server names a full window. */
export function mayBeOverflow(fault: ModelFault, work: readonly Message[]): boolean {
  if (fault.kind === "server_error") return lengthOf(work) >= LEAST_WORK_TO_BREAK_A_SERVER;
  return fault.kind === "context" || isUnexplained(fault);
}

/**
 * What an agent is told in place of its `work` so far. It is plain text, not a shortened history: providers sign
 * reasoning against all that came before it, and refuse a history that has been edited.
 */
export function recapOf(work: readonly Message[]): string {
  let room = Math.min(LONGEST_RECAP, lengthOf(work) * RECAP_SHARE);
  const latest: string[] = [];
  for (const message of work.toReversed()) {
    const text = excerpt(fullText(message));
    room -= text.length;
    if (room < 0) break;
    latest.unshift(text);
  }
  return [NOTICE, ...(latest.length > 0 ? ["Your latest steps, shortened:", ...latest] : [])].join("\n\n");
}

const lengthOf = (work: readonly Message[]): number => work.reduce((sum, message) => sum + fullText(message).length, 0);

function fullText(message: Message): string {
  if (message.role === "tool") return `[result of ${message.name}] ${message.content}`;
  if (message.role !== "assistant") return "";
  const calls = (message.tool_calls ?? []).map((call) => `[you called ${call.name}] ${call.arguments}`);
  return [...(message.content ? [`[you said] ${message.content}`] : []), ...calls].join("\n");
}

function excerpt(text: string): string {
  if (text.length <= LONGEST_EXCERPT) return text;
  return `${text.slice(0, LONGEST_EXCERPT / 2)}\n[...]\n${text.slice(-LONGEST_EXCERPT / 2)}`;
}
