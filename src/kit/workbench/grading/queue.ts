/** Graders wait here, before any of their clocks has started. */
import { availableParallelism } from "node:os";
import { HostError, InputError } from "../../../core/errors.js";

const MOST_WAITING = 20_000;

export class Queue {
  #free: number;
  readonly #mostWaiting: number;
  readonly #waiting = new Set<() => void>();

  constructor(slots: number, mostWaiting: number) {
    this.#free = slots;
    this.#mostWaiting = mostWaiting;
  }

  async run<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    if (this.#free > 0) this.#free -= 1;
    else await this.#turn(signal);
    try {
      return await job();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free += 1;
    }
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    if (this.#waiting.size >= this.#mostWaiting) throw new HostError(`${this.#mostWaiting} runs are waiting already`);
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#waiting.delete(enter);
        reject(signal?.reason);
      };
      const enter = () => {
        this.#waiting.delete(enter);
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      this.#waiting.add(enter);
      signal?.addEventListener("abort", leave, { once: true });
    });
  }
}

/** Two for each core by default, as an engine that sleeps holds a slot without using one. */
export function graderSlots(setting = process.env.LEDGERGYM_GRADERS?.trim()): number {
  if (!setting) return 2 * availableParallelism();
  if (!/^[1-9]\d*$/.test(setting)) throw new InputError(`LEDGERGYM_GRADERS is "${setting}": expected 1 or more`);
  return Number(setting);
}

let shared: Queue | undefined;

export function graderQueue(): Queue {
  shared ??= new Queue(graderSlots(), MOST_WAITING);
  return shared;
}
