import { episodeLimits, type Limits } from "../core/declarations.js";
import type { Environment, Selection, Split, TaskSet, ToolSpec } from "../core/environment.js";
import { InputError, required } from "../core/errors.js";
import { HttpError } from "../http/messages.js";
import { LIMITS, type Log } from "./options.js";

/** What TRL's OpenRewardSpec asks for when it was given no `env_name`. */
const TRL_PLACEHOLDER = "env";

/** One environment's finite splits, as the server's selection shapes them. */
export class Offering {
  readonly splits: Split[] = [];
  readonly #tasks = new Map<string, TaskSet>();
  /** Why each split that exists is not served. */
  readonly #refusals = new Map<string, string>();
  #turns = 0;
  #tools: readonly ToolSpec[] | undefined;

  constructor(
    readonly environment: Environment,
    selection: Selection,
  ) {
    const splits = environment.splits(selection.variants);
    // Names the fault in a split that does not exist, or does not suit the rest.
    if (selection.split !== undefined) environment.select(selection);
    for (const split of splits) {
      if ((selection.split ?? split.name) === split.name) this.#add(split, selection);
    }
    if (this.splits.length === 0) throw new InputError([...this.#refusals.values()][0]);
  }

  #add(split: Split, { seed, ...selection }: Selection): void {
    try {
      const tasks = this.environment.select({
        ...selection,
        split: split.name,
        ...(split.type === "train" && { seed }),
      });
      if (tasks.size > LIMITS.splitTasks) throw new InputError(`a served split has at most ${LIMITS.splitTasks} tasks`);
      this.#tasks.set(split.name, tasks);
      this.splits.push({ name: split.name, type: split.type });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#refusals.set(split.name, error.message);
    }
  }

  /** "test" where it is served, as everywhere else. */
  get defaultSplit(): string {
    return this.#tasks.has("test") ? "test" : required(this.splits[0], "split").name;
  }

  tasks(split: string): TaskSet {
    const name = split.toLowerCase();
    const tasks = this.#tasks.get(name);
    if (tasks) return tasks;
    const reason = this.#refusals.get(name) ?? `choose ${[...this.#tasks.keys()].join(", ")}`;
    throw new InputError(`split "${split}" of ${this.environment.name} is not served: ${reason}`);
  }

  /** 0, 1, 2 and so on, for clients that name no task. */
  takeTurn(): number {
    return this.#turns++;
  }

  /** A negative index counts from the end. */
  idAt(split: string, index: number): string {
    const tasks = this.tasks(split);
    if (index < -tasks.size || index >= tasks.size) {
      throw new InputError(`index ${index} is out of range: the size of split "${split}" is ${tasks.size}`);
    }
    return tasks.idAt(index < 0 ? tasks.size + index : index);
  }

  async tools(limits: Limits | undefined): Promise<readonly ToolSpec[]> {
    if (!this.#tools) {
      const episode = await this.environment.start(this.idAt(this.defaultSplit, 0), {
        submitTool: true,
        ...episodeLimits(limits),
      });
      this.#tools = episode.tools;
      await episode.close();
    }
    return this.#tools;
  }
}

/** The environments on offer, by name. */
export class Catalog {
  readonly #offerings = new Map<string, Offering>();
  readonly #refusals = new Map<string, string>();

  constructor(environments: readonly Environment[], selection: Selection, log: Log) {
    for (const environment of environments) {
      try {
        this.#offerings.set(environment.name, new Offering(environment, selection));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.#refusals.set(environment.name, error.message);
      }
    }
    const refusals = [...this.#refusals];
    if (this.#offerings.size === 0) {
      throw new InputError(
        refusals.map(([env, reason]) => `${env}: ${reason}`).join("; ") || "no environment to serve",
      );
    }
    for (const [env, reason] of refusals) log({ level: "warn", event: "environment_left_out", env, reason });
  }

  get environments(): Environment[] {
    return [...this.#offerings.values()].map(({ environment }) => environment);
  }

  /** Takes "name" or "owner/name". With no name, the first. */
  find(name: string | undefined): Offering {
    const key = name?.slice(name.lastIndexOf("/") + 1).toLowerCase();
    const isUnnamed = key === undefined || (key === TRL_PLACEHOLDER && this.#offerings.size === 1);
    const offering = isUnnamed ? this.#offerings.values().next().value : this.#offerings.get(key);
    if (offering) return offering;
    const reason =
      this.#refusals.get(key ?? "") ??
      `choose ${[...this.#offerings.keys()].join(" or ")}; a variant is chosen with \`ledgergym serve --variant\``;
    throw new HttpError(404, `environment "${name}" is not served: ${reason}`);
  }
}
