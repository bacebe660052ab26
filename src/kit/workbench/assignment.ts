/** How a domain describes a write-an-engine task. The workbench knows nothing else about the domain. */
import type { Task } from "../../core/environment.js";
import type { Files } from "../../sandbox/index.js";

export type { Files };

export interface Case {
  /** Names the case's folder, and is the engine's first argument. */
  readonly id: string;
  /** What the scoreboard sums by, such as a chapter. Groups are shown in order of first appearance. */
  readonly group: string;
  readonly files: Files;
  /** The graded fields, each a whole number. One (case, field) is an atom. Never enters a sandbox. */
  readonly key: Readonly<Record<string, number>>;
}

/** Singular and lower-case; plurals add an "s". */
export interface Nouns {
  /** Also names two parameters of `run_engine`: "packet" gives `packets` and `per_packet_timeout_s`. */
  readonly case: string;
  readonly group: string;
  readonly field: string;
  /** A case with every field right, as in "whole returns". */
  readonly whole: string;
}

export interface ForbiddenPackage {
  readonly name: string;
  /** Its import and distribution names, such as "policyengine_us". Case, "-" and "_" do not matter. */
  readonly modules: readonly string[];
}

/**
 * `files`, `heldOut` and `sealed` are each written to disk once, on first use, and mounted into every sandbox that
 * needs them. They are recognised by identity, so reuse the same objects across episodes. Nothing needs disposing.
 */
export interface Assignment {
  readonly task: Task;
  /** Where `files` appear, read-only, in the agent's sandbox and in the grader's. */
  readonly mountPoint: string;
  readonly files: Files;
  /** The first commit of /workspace. */
  readonly starter: Files;
  readonly heldOut: readonly Case[];
  /** Run when the episode ends; the agent never learns the result. */
  readonly sealed: readonly Case[];
  /** The default for `run_engine`, without an extension. The default function is `solve`. */
  readonly entryModule: string;
  /** The order of the scoreboard's rows by field. Fields that it omits follow, in order of first appearance. */
  readonly fieldOrder?: readonly string[];
  readonly nouns: Nouns;
  readonly forbidden: readonly ForbiddenPackage[];
  /** The CPU time that one whole run may take. */
  readonly cpuSeconds?: number | undefined;
  /** Called at episode start and before each run. Throws a `HostError` when the cases or keys have been altered. */
  verify(): Promise<void> | void;
}
