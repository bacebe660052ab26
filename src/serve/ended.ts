import type { Part } from "../core/content.js";
import type { Played } from "../runs/format.js";
import { LIMITS } from "./options.js";
import type { Session } from "./session.js";

function partLength(part: Part): number {
  if (part.type === "text") return part.text.length;
  return part.type === "file" ? part.file.file_data.length : part.image_url.url.length;
}

/** About how much text it holds. A system prompt is left out, as tasks share it. */
function charactersOf({ task, calls }: Session, result: Played["result"]): number {
  const contents = task.prompt.filter(({ role }) => role !== "system").map(({ content }) => content);
  const lengths = contents.flatMap((content) =>
    typeof content === "string" ? content.length : content.map(partLength),
  );
  if (!("error" in result)) lengths.push(result.completion?.length ?? 0, JSON.stringify(result.details ?? 0).length);
  return lengths.reduce((total, length) => total + length, calls.characters);
}

/** Sessions that have ended and were not deleted. The latest stay, so that a late request gets a plain answer. */
export class Ended {
  /** By id, oldest first. */
  readonly #sizes = new Map<string, number>();
  #characters = 0;

  constructor(private readonly most: number) {}

  /** Returns the ids that no longer fit. */
  add(id: string, session: Session, result: Played["result"]): string[] {
    const size = charactersOf(session, result);
    this.#sizes.set(id, size);
    this.#characters += size;
    const dropped: string[] = [];
    for (const oldest of this.#sizes.keys()) {
      if (oldest === id || (this.#sizes.size <= this.most && this.#characters <= LIMITS.endedCharacters)) break;
      this.delete(oldest);
      dropped.push(oldest);
    }
    return dropped;
  }

  delete(id: string): void {
    this.#characters -= this.#sizes.get(id) ?? 0;
    this.#sizes.delete(id);
  }
}
