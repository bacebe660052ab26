import { busy } from "./http.js";
import { LIMITS } from "./options.js";
import type { PaidStep } from "./payment.js";

type Work = (signal: AbortSignal) => Promise<PaidStep>;

/** An episode's calls: they run in turn and once each, and the recent ones can be asked for again. */
export class Calls {
  /** Of every output so far. */
  characters = 0;
  /** A call that was cancelled has changed nothing, so what is kept of it is the work to do again. */
  readonly #recent = new Map<string, Promise<PaidStep> | Work>();
  #queue: Promise<unknown> = Promise.resolve();
  #cancellation = new AbortController();
  #waiting = 0;

  constructor(private readonly onSettled: () => void) {}

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  add(id: string, work: Work): Promise<PaidStep> {
    if (this.#waiting >= LIMITS.calls) throw busy(429, `this episode already has ${LIMITS.calls} calls waiting`);
    this.#waiting += 1;
    const { signal } = this.#cancellation;
    const result = this.#queue.then(() => work(signal));
    this.#queue = result.then(
      ({ step }) => this.#settle(step.output),
      () => {
        if (signal.aborted && this.#recent.has(id)) this.#recent.set(id, work);
        this.#settle("");
      },
    );
    this.#recent.set(id, result);
    if (this.#recent.size > LIMITS.calls) this.#recent.delete(this.#recent.keys().next().value ?? "");
    return result;
  }

  /** The result of a recent call, running or done. */
  replay(id: string): Promise<PaidStep> | undefined {
    const known = this.#recent.get(id);
    return typeof known === "function" ? this.add(id, known) : known;
  }

  /** Stops the graders of the calls so far. */
  cancel(): void {
    this.#cancellation.abort(new Error("the call was cancelled, as nobody was waiting for it"));
    this.#cancellation = new AbortController();
  }

  #settle(output: string): void {
    this.#waiting -= 1;
    this.characters += output.length;
    this.onSettled();
  }
}
