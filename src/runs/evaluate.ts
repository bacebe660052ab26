import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { declarationsOf, type Limits } from "../core/declarations.js";
import type { Environment, Selection } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { type Played, type Rollout, type RunManifest, rolloutKey } from "./format.js";
import { type Plan, planResumption, planRun } from "./plan.js";
import { localRunner, type Runner, type Slot } from "./play.js";
import { createPlayer } from "./player.js";
import { playAll } from "./pool.js";
import { readSettings, type Settings } from "./settings.js";
import { Summarizer, type Summary } from "./summary.js";
import { newRunFolder, RunWriter } from "./writer.js";

export const DEFAULT_CONCURRENCY = { usual: 32, sandboxed: 4, queued: 256 } as const;
export const MOST_CONCURRENCY = 10_000;

export interface EvaluateOptions extends Settings {
  readonly environment: Environment;
  readonly selection?: Selection;
  readonly repeats?: number;
  /** Those that the environment declares, by name. */
  readonly limits?: Limits;
  /** Rollouts under way at once. */
  readonly concurrency?: number;
  /** The run folder. The default is a new one under `./runs`. */
  readonly out?: string;
  /** A run folder to continue. Its settings apply, and any given here must agree with them. */
  readonly resume?: string;
  /** A Redis URL. Workers on that queue play the rollouts. */
  readonly queue?: string;
  /** Ends the run early, and resumably. */
  readonly signal?: AbortSignal;
  /** Called once the folder is open, then after each rollout is on disk. */
  readonly onProgress?: (progress: Progress) => void;
  /** Retries, damaged lines and the like. */
  readonly onNotice?: (message: string) => void;
}

export interface Progress {
  readonly folder: string;
  /** Includes those of earlier sittings. */
  readonly done: number;
  readonly total: number;
  /** Absent from the first call. */
  readonly rollout?: Rollout;
  /** Takes time in proportion to the tasks, so is not for every call. */
  summary(): Summary;
}

export interface Evaluation {
  readonly folder: string;
  readonly summary: Summary;
}

/**
 * Plays a model or a policy on a set of tasks, into a run folder. Check `summary.complete` before using the scores.
 * Rejects with an `InputError` or a `HostError` if the run cannot go on; all that had ended is then on disk.
 */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const { environment, selection, repeats, concurrency, out, resume, queue, signal, onProgress, onNotice, ...rest } =
    options;
  const { limits, ...given } = rest;
  if (out !== undefined && resume !== undefined && resolve(out) !== resolve(resume)) {
    throw new InputError("a resumed run stays in its folder: leave out --out");
  }
  const request = { selection, repeats, settings: readSettings({ ...given, ...limits }) };
  const earlier = resume === undefined ? undefined : await (await import("./reader.js")).RunReader.open(resume);
  const plan = earlier ? planResumption(environment, earlier.manifest, request) : planRun(environment, request);
  const lanes = concurrencyOf(options);
  const backEnd = await chooseBackEnd(plan, options);

  const summarizer = new Summarizer(plan.description);
  const doneEarlier = new Set<string>();
  const onRollout = (rollout: Rollout) => {
    summarizer.add(rollout);
    doneEarlier.add(rolloutKey(rollout));
  };
  const { secrets } = backEnd;
  const writer = await (earlier
    ? RunWriter.reopen(earlier, { secrets, redoUnscored: true, onRollout, onWarning: onNotice })
    : RunWriter.create(out ?? newRunFolder(environment.name, plan.description.player), plan.description, { secrets }));

  const { folder } = writer;
  const total = plan.tasks.size * plan.description.tasks.repeats;
  const summary = () => summarizer.summary();
  let done = doneEarlier.size;
  const record = (played: Played) => {
    const rollout = writer.append(played);
    summarizer.add(rollout);
    done += 1;
    onProgress?.({ folder, done, total, rollout, summary });
  };
  let leaveNoTrace = false;
  try {
    onProgress?.({ folder, done, total, summary });
    const slots = slotsOf(plan, doneEarlier);
    await backEnd.lend(writer.manifest, (runner) => playAll(slots, runner, { lanes, signal, record }));
  } catch (error) {
    // A mistyped key or address should leave no empty run behind.
    leaveNoTrace = done === 0 && (out ?? resume) === undefined;
    throw error;
  } finally {
    writer.close();
    // Windows cannot remove a folder that holds an open file.
    if (leaveNoTrace) rmSync(folder, { recursive: true, force: true });
  }
  return { folder, summary: summary() };
}

interface BackEnd {
  readonly secrets: readonly string[];
  /** The runner works until `use` has settled. */
  lend(run: RunManifest, use: (runner: Runner) => Promise<void>): Promise<void>;
}

async function chooseBackEnd({ description, settings }: Plan, options: EvaluateOptions): Promise<BackEnd> {
  const { environment, queue, onNotice } = options;
  if (queue !== undefined) {
    const { coordinate } = await import("./queue/coordinator.js");
    const lend: BackEnd["lend"] = ({ run_id }, use) => coordinate(queue, { run_id, ...description }, use, onNotice);
    return { secrets: [], lend };
  }
  const player = createPlayer(environment, settings, onNotice);
  return {
    secrets: player.apiKey ? [player.apiKey] : [],
    lend: (_, use) => use(localRunner(environment, player, settings)),
  };
}

function concurrencyOf({ concurrency, queue, environment }: EvaluateOptions): number {
  const { usual, sandboxed, queued } = DEFAULT_CONCURRENCY;
  const local = declarationsOf(environment).sandboxed ? sandboxed : usual;
  const lanes = concurrency ?? (queue === undefined ? local : queued);
  if (Number.isInteger(lanes) && lanes >= 1 && lanes <= MOST_CONCURRENCY) return lanes;
  throw new InputError(`concurrency must be a whole number from 1 to ${MOST_CONCURRENCY}`);
}

/** A task's repeats come together, which suits the caches of both server and grader. */
function* slotsOf({ tasks, description }: Plan, done: ReadonlySet<string>): Generator<Slot> {
  for (let index = 0; index < tasks.size; index++) {
    const id = tasks.idAt(index);
    for (let repeat = 0; repeat < description.tasks.repeats; repeat++) {
      if (!done.has(rolloutKey({ id, repeat }))) yield { id, repeat };
    }
  }
}
