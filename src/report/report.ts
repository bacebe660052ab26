import { availableParallelism } from "node:os";
import type { Environment } from "../core/environment.js";
import { Shelf } from "../environments/shelf.js";
import { inBatches, mapInOrder } from "../rows/in-order.js";
import type { Rollout } from "../runs/format.js";
import { type Analysis, analyse } from "./analysis.js";
import { assertComparable, type Comparison, comparePairs, pairTasks } from "./compare.js";
import { type Digest, digestOf } from "./digest.js";
import type { Glossary } from "./glossary.js";
import { newRegrade, type Regrade, settleGrade } from "./regrade.js";
import { type Review, reviewBatchSize, startReviewer, versionProblem, workOf } from "./review.js";
import { openSavedRun, type SavedRun } from "./saved-run.js";

/** Below this, starting threads takes longer than the work. */
const FEWEST_FOR_THREADS = 2000;

export interface ReportOptions {
  /** False trusts the logged scores. */
  readonly regrade?: boolean;
  /** Hears of each rollout, while its text is in memory. */
  readonly onRollout?: (rollout: Rollout, digest: Digest, run: SavedRun) => Promise<void>;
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
}

export interface Report {
  readonly runs: readonly RunReport[];
  /** Each later run against the first. */
  readonly comparisons: readonly Comparison[];
}

async function* reviewedRollouts(
  run: SavedRun,
  environment: Environment,
  regrade: boolean,
  onWarning: (warning: string) => void,
): AsyncGenerator<readonly [Rollout, Review]> {
  const { tasks } = run.manifest;
  const problem = versionProblem(run.manifest, environment);
  const isSmall = tasks !== null && tasks.size * tasks.repeats < FEWEST_FOR_THREADS;
  const reviewer = startReviewer(environment, isSmall || problem ? 0 : availableParallelism());
  const batches = inBatches(run.rollouts(onWarning), reviewBatchSize(environment));
  const concurrency = environment.agentic ? availableParallelism() : reviewer.concurrency;
  const reviewed = mapInOrder(batches, concurrency, async (batch) => {
    const reviews = problem ? [] : await reviewer.run({ regrade, work: batch.map(workOf) });
    return batch.map((rollout, index) => [rollout, reviews[index] ?? { problem }] as const);
  });
  try {
    for await (const batch of reviewed) yield* batch;
  } finally {
    await reviewer.close();
  }
}

async function reviewRun(run: SavedRun, options: ReportOptions): Promise<ReviewedRun> {
  const environment = await new Shelf().get(run.manifest);
  const regrade = options.regrade === false ? null : newRegrade();
  const digests: Digest[] = [];
  const warnings: string[] = [];
  let problem: string | undefined;
  const warn = (warning: string) => void warnings.push(warning);
  for await (const [logged, review] of reviewedRollouts(run, environment, regrade !== null, warn)) {
    const rollout = regrade ? { ...logged, grade: settleGrade(regrade, logged, review) } : logged;
    const digest = { ...digestOf(rollout), diagnosis: review.diagnosis };
    digests.push(digest);
    if (!review.diagnosis) problem ??= review.problem;
    await options.onRollout?.(rollout, digest, run);
  }
  if (problem) warn(`${run.name}: some rollouts have no diagnosis: ${problem}`);
  return { ...run, digests, glossary: environment.glossary ?? {}, regrade, warnings };
}

/** Reads, regrades and diagnoses runs. Runs under different rules are refused before any of that. */
export async function reviewRuns(paths: readonly string[], options: ReportOptions = {}): Promise<ReviewedRun[]> {
  const runs = await Promise.all(paths.map(openSavedRun));
  assertComparable(runs);
  const reviewed: ReviewedRun[] = [];
  for (const run of runs) reviewed.push(await reviewRun(run, options));
  return reviewed;
}

export function reportOn(runs: readonly ReviewedRun[]): Report {
  const [baseline, ...others] = runs;
  return {
    runs: runs.map(({ name, manifest, digests, glossary, regrade, warnings }) => ({
      run: name,
      ...analyse(manifest, digests),
      glossary,
      regrade,
      warnings,
    })),
    comparisons: baseline
      ? others.map((run) => comparePairs(baseline.name, run.name, pairTasks(baseline.digests, run.digests)))
      : [],
  };
}

/** What `ledgergym report` prints, for run folders or verifiers traces. */
export async function reportRuns(
  paths: readonly string[],
  options: Pick<ReportOptions, "regrade"> = {},
): Promise<Report> {
  return reportOn(await reviewRuns(paths, options));
}
