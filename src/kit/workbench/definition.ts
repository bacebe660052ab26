/** What the author of a write-an-engine environment gives to `workbench`. */
import type { Environment, Labels, Move } from "../../core/environment.js";
import type { Explanation } from "../../core/explanation.js";
import type { Definition } from "../definition.js";
import type { Prompt } from "../single-turn.js";
import type { TaskAddress } from "../task-ids.js";
import type { Case, Files, ForbiddenPackage, Nouns, Scoreboard } from "./assignment.js";
import type { WrongAtoms } from "./details.js";
import type { KeyType, KeyTypeName, Value } from "./key-types.js";

type Awaitable<T> = T | Promise<T>;

/** Contents by relative path. */
export type GivenFiles = Files | Readonly<Record<string, string | Uint8Array>>;

type GivenValues = Readonly<Record<string, Value | bigint>>;

export interface GivenCase {
  /** Names the case's folder, and is the engine's first argument. */
  readonly id: string;
  /** What the scoreboard sums by, so the agent sees it. */
  readonly group?: string;
  readonly files: GivenFiles;
  /** The graded fields. One (case, field) is an atom. It never enters a sandbox. */
  readonly key: GivenValues;
  /** What the starter engine answers. Giving it saves running that engine. */
  readonly baseline?: GivenValues;
  /** What each engine that does not do the task answers. Giving it saves running `cheapEngines`. */
  readonly cheap?: readonly GivenValues[];
}

/** Plain data, since it crosses between threads. */
export interface Material<Secret = undefined> {
  /** What the agent and its engine can read, at the mount point. */
  readonly files: GivenFiles;
  /** The first commit of /workspace. If it holds the entry module, rewards count from what that engine gets right. */
  readonly starter?: GivenFiles;
  /** What `run_engine` grades. */
  readonly heldOut: readonly GivenCase[];
  /** Run when the episode ends. The agent never learns the result. */
  readonly sealed: readonly GivenCase[];
  /** Anything else that the oracle, the policies or `explain` need. It never enters a sandbox. */
  readonly secret?: Secret;
}

/** A task's material, as it is kept. */
export interface DrawnTask<Secret = undefined, Address = TaskAddress> {
  readonly id: string;
  readonly address: Address;
  readonly files: Files;
  readonly starter: Files;
  readonly heldOut: readonly Case[];
  readonly sealed: readonly Case[];
  readonly secret: Secret;
}

/** The entry module's source, in Python or JavaScript, or several files by path. They are laid over the starter. */
export type EngineSource = string | Readonly<Record<string, string>>;

export interface WorkbenchPromptContext {
  /** This episode's value of each declared limit, by its declared name, with `max_engine_runs`. */
  readonly limits: Readonly<Record<string, number>>;
  /** The kit's own sections on the sandbox, the reward and every limit, for a prompt of whole `messages` to quote. */
  readonly briefing: string;
}

/** How an engine did, atom by atom. */
export interface EngineWork {
  /** False where no full run was made. `wrong` is then what the cases' `baseline` gets wrong. */
  readonly wasGraded: boolean;
  /** False also where the engine crashed on every case, so that its wrong atoms say nothing of the domain. */
  readonly hasAnswers: boolean;
  readonly wrong: WrongAtoms;
  /** Undefined where the sealed cases were not run, or an older log did not keep them. */
  readonly sealedWrong: WrongAtoms | undefined;
}

export interface WorkbenchDefinition<Secret = undefined, Address = TaskAddress, Calculated extends object = object>
  extends Definition<Address, Calculated> {
  /** `import.meta.url` of a module that exports this environment. With it, tasks are drawn on other threads. */
  readonly module?: string;
  /** It must depend on nothing but its address. It runs once for all the rollouts of a task. */
  draw(address: Address): Awaitable<Material<Secret>>;
  /** The job, to which the kit adds its briefing. Or `{ messages }`, which are sent just as they are. */
  prompt(address: Address, context: WorkbenchPromptContext): Awaitable<Prompt<string>>;
  /** How an engine's values are read and compared with the keys. */
  readonly keyType: KeyTypeName | KeyType;
  /** An engine that gets every atom right. It is what `solve` exports, so it should solve no other task. */
  oracle(task: DrawnTask<Secret, Address>): Awaitable<EngineSource>;
  /** Moves that reach a perfect run step by step: the policy `staged`, which `solve --chat` plays. */
  staged?(task: DrawnTask<Secret, Address>): Awaitable<readonly Move[]>;
  /** Engines that do not do the task. Each is a cheap policy, and `dense` pays for no atom that one of them gets. */
  readonly cheapEngines?: Readonly<
    Record<string, (task: DrawnTask<Secret, Address>) => Awaitable<EngineSource | undefined>>
  >;
  /** More players. Each gives an engine to write and run, or its moves. */
  readonly policies?: Readonly<
    Record<string, (task: DrawnTask<Secret, Address>) => Awaitable<EngineSource | readonly Move[]>>
  >;
  /** Replaces parts of the kit's own explanation, which counts the wrong atoms by field. */
  explain?(task: DrawnTask<Secret, Address>, work: EngineWork): Awaitable<Partial<Explanation>>;
  /** More labels than the split and the selectors' own. They are exported with the task, so must give nothing away. */
  labels?(address: Address): Labels;
  /** The CPU time that one whole run of an engine may take. */
  readonly cpuSeconds?: number | ((address: Address) => number);
  /** Where `files` appear, under /srv. By default /srv/task. */
  readonly mountPoint?: string;
  /** Without an extension. By default "engine". Its function is `solve`. */
  readonly entryModule?: string;
  readonly nouns?: Partial<Nouns>;
  readonly scoreboard?: Scoreboard;
  /** The order of the scoreboard's rows. Fields that it omits follow, in order of first appearance. */
  fieldOrder?(address: Address): readonly string[];
  readonly forbidden?: readonly ForbiddenPackage[];
  /** Called before each episode and run. It throws a `HostError` if files that the keys come from were altered. */
  verify?(address: Address): Awaitable<void>;
  /** How many drawn tasks to keep. A live episode keeps its own. */
  readonly rememberedTasks?: number;
}

export interface WorkbenchEnvironment<Secret = undefined, Address = TaskAddress, Calculated extends object = object>
  extends Environment<Calculated, string> {
  /** Holds the keys: for gates and tests, never for the model. */
  drawn(id: string): Promise<DrawnTask<Secret, Address>>;
}
