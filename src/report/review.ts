import { declarationsOf } from "../core/declarations.js";
import type { Environment, Grade, Outcome } from "../core/environment.js";
import { messageOf } from "../core/errors.js";
import { notLoaded } from "../environments/shelf.js";
import { playPolicy } from "../kit/conformance.js";
import { startWorkers, type Workers } from "../rows/threads.js";
import type { Rollout, RunManifest } from "../runs/format.js";
import { type Diagnosis, type Digest, diagnosisOf } from "./digest.js";
import { cheapResult } from "./floor.js";

/** How many of a run's tasks the cheap policies play. The first covers a whole test split. */
const FLOOR_TASKS = { usual: 500, sandboxed: 2 };

/** A scored rollout's work; null stands for an unscored one, which has nothing to review. */
type Work =
  (Pick<Outcome, "completion" | "details" | "grade"> & { readonly id: string; readonly forFloor: boolean }) | null;

export interface ReviewJob {
  readonly regrade: boolean;
  /** False where the replies were not kept. */
  readonly explain: boolean;
  readonly work: readonly Work[];
}

export interface Review {
  readonly grade?: Grade;
  readonly diagnosis?: Diagnosis;
  /** Why the rollout could not be graded again, or explained. */
  readonly problem?: string;
  readonly cheap?: Digest["cheap"];
  readonly floorProblem?: string;
}

export type Reviewer = Workers<ReviewJob, Review[]>;

export const workOf = ({ id, completion, details, grade }: Rollout, forFloor: boolean): Work =>
  grade && { id, completion, details, grade, forFloor };

/** Work in a sandbox takes seconds to grade, and a reply less than a millisecond. */
export const reviewBatchSize = (environment: Environment): number => (declarationsOf(environment).sandboxed ? 1 : 100);

/** Is asked of each rollout in turn, and takes the first scored one of each of the first tasks. */
export function floorSampler(
  environment: Environment | undefined,
): (rollout: Pick<Rollout, "id" | "grade">) => boolean {
  const most = environment && declarationsOf(environment).sandboxed ? FLOOR_TASKS.sandboxed : FLOOR_TASKS.usual;
  const taken = new Set<string>();
  return ({ id, grade }) => {
    if (!grade || taken.size >= most || taken.has(id)) return false;
    taken.add(id);
    return true;
  };
}

/** Why this process cannot speak for a run's tasks, if it cannot. */
export function environmentProblem(manifest: RunManifest, environment: Environment | undefined): string | undefined {
  if (!environment) return notLoaded(manifest, "pass --env with its module");
  if (manifest.env_version === environment.version) return undefined;
  return `the run used ${manifest.env} version ${manifest.env_version}, and this ledgergym has version ${environment.version}`;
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

async function playCheap(environment: Environment, id: string, own: Grade): Promise<Review> {
  const results = [];
  try {
    for (const policy of declarationsOf(environment).cheapPolicies) {
      results.push([policy, cheapResult((await playPolicy(environment, policy, id)).grade, own)]);
    }
  } catch (error) {
    return { floorProblem: messageOf(error) };
  }
  return results.length > 0 ? { cheap: Object.fromEntries(results) } : {};
}

export async function reviewBatch(environment: Environment, { work, regrade, explain }: ReviewJob): Promise<Review[]> {
  const reviews: Review[] = [];
  for (const item of work) {
    const reviewed = item && explain ? await review(environment, item, regrade) : {};
    const floor = item?.forFloor && (await playCheap(environment, item.id, reviewed.grade ?? item.grade));
    reviews.push({ ...reviewed, ...floor });
  }
  return reviews;
}

/** What a reader should be told of a review that fell short. */
export function reviewWarning({ diagnosis, problem, floorProblem }: Review): string | undefined {
  if (problem && !diagnosis) return `some rollouts have no diagnosis: ${problem}`;
  return floorProblem && `the floor could not be worked out: ${floorProblem}`;
}

/** Sandboxes do their heavy work in other processes already, and get no threads. */
export function startReviewer(environment: Environment, threads: number): Reviewer {
  const options = { module: "report/review-worker.js", threads: declarationsOf(environment).sandboxed ? 0 : threads };
  return startWorkers(environment, reviewBatch, options);
}
