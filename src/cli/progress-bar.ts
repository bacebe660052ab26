import type { Progress } from "../runs/evaluate.js";
import { printMessage } from "./output.js";

const BAR_WIDTH = 20;
const REDRAW_MS = { terminal: 200, log: 30_000 };
const REPEAT_NOTICE_MS = 10_000;
const CLEAR_LINE = "\r\u001b[K";

/** A line on standard error: redrawn in place on a terminal, and added now and then to a log. */
export class ProgressBar {
  latest: Progress | undefined;
  readonly #terminal = process.stderr.isTTY;
  readonly #timer = setInterval(() => this.#draw(), REDRAW_MS[this.#terminal ? "terminal" : "log"]).unref();
  readonly #startedAt = Date.now();
  /** Of this sitting. */
  readonly #counts = { ended: 0, unscored: 0, tokens: 0 };

  update(progress: Progress): void {
    this.latest = progress;
    if (!progress.rollout) return;
    const { outcome, tokens } = progress.rollout;
    this.#counts.ended += 1;
    this.#counts.unscored += Number(outcome === "unscored");
    this.#counts.tokens += tokens.input + tokens.output;
  }

  readonly notice = withoutRepeats((message) => {
    this.#clear();
    printMessage(message);
  });

  close(): void {
    clearInterval(this.#timer);
    this.#clear();
  }

  #clear(): void {
    if (this.#terminal) process.stderr.write(CLEAR_LINE);
  }

  #draw(): void {
    if (!this.latest) return;
    const { done, total } = this.latest;
    const { ended, unscored, tokens } = this.#counts;
    const elapsedMs = Date.now() - this.#startedAt;
    const line = [
      `[${"#".repeat((BAR_WIDTH * done) / total).padEnd(BAR_WIDTH)}] ${done}/${total}`,
      clock(elapsedMs),
      ended > 0 && `${clock((elapsedMs / ended) * (total - done))} left`,
      tokens > 0 && `${tokens.toLocaleString("en-US")} tokens`,
      unscored > 0 && `${unscored} unscored`,
    ]
      .filter(Boolean)
      .join("  ");
    if (this.#terminal) process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    else printMessage(line);
  }
}

/** A failing endpoint fails for every rollout under way, in words that differ only in their numbers. */
export function withoutRepeats(show: (message: string) => void): (message: string) => void {
  const recent = new Set<string>();
  return (message) => {
    const gist = message.startsWith("retrying") ? message.replace(/\w*\d\w*/g, "") : message;
    if (recent.has(gist)) return;
    recent.add(gist);
    setTimeout(() => recent.delete(gist), REPEAT_NOTICE_MS).unref();
    show(message);
  };
}

function clock(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const twoDigits = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}
