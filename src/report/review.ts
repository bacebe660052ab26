import type { Environment, Grade, Outcome } from "../core/environment.js";
import { messageOf } from "../core/errors.js";
import { startWorkers, type Workers } from "../rows/threads.js";
import type { Rollout, RunManifest } from "../runs/format.js";
import { type Diagnosis, diagnosisOf } from "./digest.js";

/** A scored rollout's work; null stands for an unscored one, which has nothing to review. */
type Work = (Pick<Outcome, "completion" | "details"> & { readonly id: string }) | null;

export interface ReviewJob {
  readonly regrade: boolean;
  readonly work: readonly Work[];
}

export interface Review {
  readonly grade?: Grade;
  readonly diagnosis?: Diagnosis;
  /** Why the rollout could not be graded again, or explained. */
  readonly problem?: string;
}

export type Reviewer = Workers<ReviewJob, Review[]>;

export const workOf = ({ id, completion, details, grade }: Rollout): Work => grade && { id, completion, details };

/** An agent's episode takes seconds to grade, and a reply less than a millisecond. */
export const reviewBatchSize = ({ agentic }: Environment): number => (agentic ? 1 : 100);

/** Why this release cannot speak for a run's tasks, if it cannot. */
export function versionProblem({ env, env_version }: RunManifest, { version }: Environment): string | undefined {
  if (env_version === version) return undefined;
  return `the run used ${env} version ${env_version}, and this ledgergym has version ${version}`;
}

async function review(environment: Environment, work: NonNullable<Work>, regrade: boolean): Promise<Review> {
  let grade: Grade | undefined;
  try {
    if (regrade && work.completion !== null) grade = await environment.grade(work.id, work.completion);
  } catch (error) {
    // Explaining needs less than grading does (no sandbox, for one), so it is still worth trying.
    return { ...(await review(environment, work, false)), problem: messageOf(error) };
  }
  try {
    return { grade, diagnosis: diagnosisOf(await environment.explain(work.id, work)) };
  } catch (error) {
    return { grade, problem: messageOf(error) };
  }
}

export async function reviewBatch(environment: Environment, { work, regrade }: ReviewJob): Promise<Review[]> {
  const reviews: Review[] = [];
  for (const item of work) reviews.push(item ? await review(environment, item, regrade) : {});
  return reviews;
}

/** An agentic environment does its heavy work in other processes already, and gets no threads. */
export function startReviewer(environment: Environment, threads: number): Reviewer {
  const options = { module: "report/review-worker.js", threads: environment.agentic ? 0 : threads };
  return startWorkers(environment, reviewBatch, options);
}
