import type { Session } from "./session.js";

/**
 * Tells attempts at a task from sessions that only look at it.
 *
 * A session that lists the tools, and neither reads the prompt nor calls, shows no model the task. One that reads the
 * prompt and never calls is a model that gave no answer, with one exception: a harness may read the prompt in one
 * session and play in a second. So each attempt that never read its prompt excuses one open reader of the same task.
 */
export class Attendance {
  readonly #roles = new WeakMap<Session, "tools" | "reader" | "excused" | "attempt">();
  /** Open sessions that have read the prompt and made no call, by task id. */
  readonly #readers = new Map<string, Set<Session>>();

  listedTools(session: Session): void {
    if (!this.#roles.has(session)) this.#roles.set(session, "tools");
  }

  readPrompt(session: Session): void {
    if ((this.#roles.get(session) ?? "tools") !== "tools") return;
    this.#roles.set(session, "reader");
    const { id } = session.task;
    this.#readers.set(id, (this.#readers.get(id) ?? new Set()).add(session));
  }

  attempted(session: Session): void {
    const role = this.#roles.get(session) ?? "tools";
    this.#roles.set(session, "attempt");
    if (role === "reader") this.#dropReader(session);
    if (role === "tools") this.#excuseReader(session.task.id);
  }

  /** Whether a session that has just ended belongs in the log. */
  counts(session: Session): boolean {
    const role = this.#roles.get(session);
    const looked = role === "tools" || role === "excused";
    if (looked) this.#roles.set(session, "excused");
    else this.attempted(session);
    return !looked;
  }

  #excuseReader(taskId: string): void {
    const reader = this.#readers.get(taskId)?.values().next().value;
    if (!reader) return;
    this.#roles.set(reader, "excused");
    this.#dropReader(reader);
  }

  #dropReader(session: Session): void {
    const { id } = session.task;
    const readers = this.#readers.get(id);
    readers?.delete(session);
    if (readers?.size === 0) this.#readers.delete(id);
  }
}
