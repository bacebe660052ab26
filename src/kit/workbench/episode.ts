import type { Episode, EpisodeOptions, Outcome, Step, Task, ToolSpec } from "../../core/environment.js";
import { HostError } from "../../core/errors.js";
import { chooseBackend } from "../../sandbox/index.js";
import { AgentSandbox } from "./agent-sandbox.js";
import type { Assignment } from "./assignment.js";
import { share } from "./grading/marks.js";
import { graderQueue } from "./grading/queue.js";
import { Ledger } from "./ledger.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";
import { Runs } from "./runs.js";
import { bash } from "./tools/bash.js";
import { edit, multiEdit, read, write } from "./tools/files.js";
import { type Bench, progressTool, runEngineTool } from "./tools/run-engine.js";
import { glob, grep, ls } from "./tools/search.js";
import { todoWrite } from "./tools/todo.js";
import type { Tool, ToolResult } from "./tools/tool.js";

const MAX_REFUSAL_CHARACTERS = 2000;

const ORDINARY_TOOLS: readonly Tool<AgentSandbox>[] = [bash, read, write, edit, multiEdit, grep, glob, ls, todoWrite];

/** One entry for each domain, however many assignments it has. */
const benchTools = new Map<string, readonly Tool<Bench>[]>();

function benchToolsOf({ nouns, entryModule }: Assignment): readonly Tool<Bench>[] {
  const key = JSON.stringify([nouns, entryModule]);
  const tools = benchTools.get(key) ?? [runEngineTool({ nouns, entryModule }), progressTool];
  benchTools.set(key, tools);
  return tools;
}

class WorkbenchEpisode implements Episode {
  readonly task: Task;
  readonly tools: readonly ToolSpec[];
  readonly #closing = new AbortController();
  readonly #sandbox: AgentSandbox;
  readonly #ledger: Ledger;
  readonly #actions: ReadonlyMap<string, (input: unknown) => Promise<ToolResult>>;
  #lastInLine: Promise<unknown> = Promise.resolve();
  #outcome: Outcome | undefined;

  constructor(assignment: Assignment, budget: number) {
    this.task = assignment.task;
    this.#sandbox = new AgentSandbox(assignment, this.#closing.signal);
    this.#ledger = new Ledger(assignment, this.#closing.signal);
    const runs = new Runs(assignment, this.#sandbox, this.#ledger, budget);
    const bound = [
      ...ORDINARY_TOOLS.map(({ spec, call }) => ({ spec, act: (input: unknown) => call(input, this.#sandbox) })),
      ...benchToolsOf(assignment).map(({ spec, call }) => ({ spec, act: (input: unknown) => call(input, runs) })),
    ];
    this.tools = bound.map(({ spec }) => spec);
    this.#actions = new Map(bound.map(({ spec, act }) => [spec.name, act]));
  }

  call(tool: string, input: unknown): Promise<Step> {
    return this.#inTurn(async () => {
      const { output, isError = false, reward = null } = await this.#act(tool, input);
      const { atoms } = this.#ledger.marks;
      const metadata = { ...atoms, delta: reward ?? 0 };
      return { output, isError, reward, score: share(atoms), finished: this.#ledger.isPerfect, metadata };
    });
  }

  sealedScore(): Promise<number> {
    return this.#inTurn(async () => {
      const marks = await this.#ledger.sealedMarks();
      return marks ? share(marks.atoms) : 0;
    });
  }

  /** A running command is cut short. A running grader is awaited, so that no regression can be dodged. */
  finish(): Promise<Outcome> {
    this.#sandbox.endCommands();
    return this.#inTurn(async () => {
      if (this.#outcome) return this.#outcome;
      const workspace = await this.#sandbox.archive();
      await this.#sandbox.stop();
      const { details, ...outcome } = await this.#ledger.outcome({ sealed: true });
      const { restarts } = this.#sandbox;
      this.#outcome = {
        ...outcome,
        details: restarts ? { ...details, sandbox_restarts: restarts } : details,
        workspace,
      };
      return this.#outcome;
    });
  }

  async close(): Promise<void> {
    this.#closing.abort(new HostError("the episode is closed"));
    await this.#lastInLine;
    await this.#sandbox.stop();
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#lastInLine.then(action);
    this.#lastInLine = result.catch(() => {});
    return result;
  }

  async #act(tool: string, input: unknown): Promise<ToolResult> {
    try {
      if (this.#outcome) throw new Refusal("the episode has ended");
      this.#closing.signal.throwIfAborted();
      const action = this.#actions.get(tool);
      if (!action) throw new Refusal(`the tools are ${[...this.#actions.keys()].join(", ")}; there is no "${tool}"`);
      return await action(input);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const label = tool === "run_engine" ? "Refused, and nothing has changed" : "Error";
      return { output: `${label}: ${error.message.slice(0, MAX_REFUSAL_CHARACTERS)}.`, isError: true };
    }
  }
}

/** Starts no sandbox for the episode, but refuses at once on a host that could not run one. */
export async function startEpisode(assignment: Assignment, options: EpisodeOptions = {}): Promise<Episode> {
  await assignment.verify();
  await chooseBackend();
  // A bad setting should stop the first episode, not its first run.
  graderQueue();
  return new WorkbenchEpisode(assignment, options.maxEngineRuns ?? LIMITS.engineRuns);
}
