import { isDeepStrictEqual } from "node:util";
import type { Limits } from "../core/declarations.js";
import type { Environment } from "../core/environment.js";
import { HostError, InputError, messageOf } from "../core/errors.js";
import type { Played } from "../runs/format.js";
import { RunReader } from "../runs/reader.js";
import { describeEnvironment, holdsRun, type RunDescription, RunWriter } from "../runs/writer.js";

export interface RunLogOptions {
  readonly source: "serve" | "mcp";
  readonly player?: string;
  readonly limits?: Limits;
  readonly apiKey?: string;
}

/** A run folder for episodes that clients choose. A restart with the same settings adds to it. */
export class RunLog {
  /** Why the disk refused the last write. */
  failure: string | undefined;
  readonly #unwritten: Played[] = [];

  private constructor(
    private readonly writer: RunWriter,
    /** The next repeat number, by task id. */
    private readonly repeats: Map<string, number>,
  ) {}

  static async open(folder: string, environment: Environment, options: RunLogOptions): Promise<RunLog> {
    const run: RunDescription = {
      ...describeEnvironment(environment),
      source: options.source,
      player: options.player ?? `${options.source} client`,
      settings: environment.agentic ? { ...options.limits } : {},
      tasks: null,
    };
    const secrets = options.apiKey ? [options.apiKey] : [];
    const repeats = new Map<string, number>();
    if (!holdsRun(folder)) return new RunLog(await RunWriter.create(folder, run, { secrets }), repeats);

    const earlier = await RunReader.open(folder);
    const manifest: Record<string, unknown> = { ...earlier.manifest };
    // The same module may be named by another path.
    const { env_source: _, ...mustAgree } = run;
    const changed = Object.entries(mustAgree).find(([key, value]) => !isDeepStrictEqual(value, manifest[key]));
    if (changed) throw new InputError(`${folder} holds a run whose ${changed[0]} differs: choose another folder`);
    const writer = await RunWriter.reopen(earlier, {
      secrets,
      onRollout: ({ id, repeat }) => repeats.set(id, Math.max(repeats.get(id) ?? 0, repeat + 1)),
    });
    return new RunLog(writer, repeats);
  }

  add(played: Omit<Played, "repeat">): void {
    const repeat = this.repeats.get(played.task.id) ?? 0;
    this.repeats.set(played.task.id, repeat + 1);
    this.#unwritten.push({ ...played, repeat, endedAt: Date.now() });
    this.flush();
  }

  /** What the disk refuses stays in memory for the next try. */
  flush(): void {
    try {
      for (let next = this.#unwritten[0]; next; next = this.#unwritten[0]) {
        this.writer.append(next);
        this.#unwritten.shift();
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  close(): void {
    this.flush();
    this.writer.close();
    if (this.failure) throw new HostError(`${this.failure}; episodes not saved: ${this.#unwritten.length}`);
  }
}
