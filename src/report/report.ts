import { availableParallelism } from "node:os";
import { declarationsOf } from "../core/declarations.js";
import type { Environment } from "../core/environment.js";
import { Shelf } from "../environments/shelf.js";
import { inBatches, mapInOrder } from "../rows/in-order.js";
import type { Rollout } from "../runs/format.js";
import { type Analysis, analyse } from "./analysis.js";
import { cautionsOf } from "./cautions.js";
import { assertComparable, type Comparison, comparePairs, pairTasks } from "./compare.js";
import { type Digest, digestOf } from "./digest.js";
import { type Glossary, glossaryOf } from "./glossary.js";
import { newRegrade, type Regrade, settleGrade } from "./regrade.js";
import {
  environmentProblem,
  floorSampler,
  type Review,
  reviewBatchSize,
  reviewWarning,
  startReviewer,
  workOf,
} from "./review.js";
import { openSavedRun, type SavedRun } from "./saved-run.js";

/** Below this, starting threads takes longer than the work. */
const FEWEST_FOR_THREADS = 2000;

export interface ReportOptions {
  /** False trusts the logged scores. */
  readonly regrade?: boolean;
  /** Whether the cheap policies play the run's tasks. By default they do, unless that alone would need a sandbox. */
  readonly floor?: boolean;
  /** The outside environments that the runs may be of. A run folder never loads one. */
  readonly environments?: readonly Environment[];
  /** Hears of each rollout, while its text is in memory. */
  readonly onRollout?: (
    rollout: Rollout,
    digest: Digest,
    run: SavedRun,
    environment: Environment | undefined,
  ) => Promise<void>;
}

export interface ReviewedRun extends SavedRun {
  readonly digests: readonly Digest[];
  readonly glossary: Glossary;
  readonly regrade: Regrade | null;
  readonly warnings: readonly string[];
}

export interface RunReport extends Analysis {
  readonly run: string;
  readonly glossary: Glossary;
  readonly regrade: Regrade | null;
  readonly warnings: readonly string[];
  /** What to know before trusting the figures. */
  readonly cautions?: readonly string[];
}

export interface Report {
  readonly runs: readonly RunReport[];
  /** Each later run against the first. */
  readonly comparisons: readonly Comparison[];
}

async function* reviewedRollouts(
  run: SavedRun,
  environment: Environment | undefined,
  { regrade, floor }: { readonly regrade: boolean; readonly floor: boolean },
  onWarning: (warning: string) => void,
): AsyncGenerator<readonly [Rollout, Review]> {
  const problem = environmentProblem(run.manifest, environment);
  if (problem || !environment) {
    for await (const rollout of run.rollouts(onWarning)) yield [rollout, { problem }];
    return;
  }
  const { tasks } = run.manifest;
  const isSmall = tasks !== null && tasks.size * tasks.repeats < FEWEST_FOR_THREADS;
  const reviewer = startReviewer(environment, isSmall ? 0 : availableParallelism());
  const batches = inBatches(run.rollouts(onWarning), reviewBatchSize(environment));
  const concurrency = declarationsOf(environment).sandboxed ? availableParallelism() : reviewer.concurrency;
  const isSampled = floorSampler(environment);
  const reviewed = mapInOrder(batches, concurrency, async (batch) => {
    const work = batch.map((rollout) => workOf(rollout, floor && isSampled(rollout)));
    const reviews = await reviewer.run({ regrade, explain: !run.scoresOnly, work });
    return batch.map((rollout, index) => [rollout, reviews[index] ?? {}] as const);
  });
  try {
    for await (const batch of reviewed) yield* batch;
  } finally {
    await reviewer.close();
  }
}

async function reviewRun(run: SavedRun, shelf: Shelf, options: ReportOptions): Promise<ReviewedRun> {
  const environment = await shelf.find(run.manifest);
  const regrade = options.regrade === false || run.scoresOnly ? null : newRegrade();
  // Whoever declines to regrade may have no sandbox.
  const floor = options.floor ?? (regrade !== null || !environment || !declarationsOf(environment).sandboxed);
  const digests: Digest[] = [];
  const warnings: string[] = [];
  const warn = (warning: string) => void warnings.push(warning);
  let shortfall: string | undefined;
  for await (const [logged, review] of reviewedRollouts(run, environment, { regrade: regrade !== null, floor }, warn)) {
    const rollout = regrade ? { ...logged, grade: settleGrade(regrade, logged, review) } : logged;
    const digest = { ...digestOf(rollout), diagnosis: review.diagnosis, cheap: review.cheap };
    digests.push(digest);
    shortfall ??= reviewWarning(review);
    await options.onRollout?.(rollout, digest, run, environment);
  }
  if (shortfall) warn(`${run.name}: ${shortfall}`);
  return { ...run, digests, glossary: glossaryOf(environment), regrade, warnings };
}

/** Reads, regrades and diagnoses runs. Runs under different rules are refused before any of that. */
export async function reviewRuns(paths: readonly string[], options: ReportOptions = {}): Promise<ReviewedRun[]> {
  const shelf = new Shelf(options.environments);
  const runs = await Promise.all(paths.map((path) => openSavedRun(path, shelf)));
  assertComparable(runs);
  const reviewed: ReviewedRun[] = [];
  for (const run of runs) reviewed.push(await reviewRun(run, shelf, options));
  return reviewed;
}

/** A run with no task in common with the first is refused, unless `skipUnpaired`. */
export function reportOn(runs: readonly ReviewedRun[], { skipUnpaired = false } = {}): Report {
  const [baseline, ...others] = runs;
  return {
    runs: runs.map(({ name, manifest, digests, glossary, regrade, warnings }) => {
      const analysis = analyse(manifest, digests, glossary);
      return { run: name, ...analysis, glossary, regrade, warnings, cautions: cautionsOf(analysis, regrade) };
    }),
    comparisons: others.flatMap((run) => {
      const pairs = pairTasks(baseline?.digests ?? [], run.digests);
      return skipUnpaired && pairs.length === 0 ? [] : comparePairs(baseline?.name ?? "", run.name, pairs);
    }),
  };
}

/** What `ledgergym report` prints, for run folders, the output of `grade`, or verifiers traces. */
export async function reportRuns(
  paths: readonly string[],
  options: Omit<ReportOptions, "onRollout"> = {},
): Promise<Report> {
  return reportOn(await reviewRuns(paths, options));
}
