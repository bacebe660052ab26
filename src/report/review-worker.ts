import { loadEnvironment } from "../environments/registry.js";
import type { ThreadJob } from "../rows/threads.js";
import { type Review, type ReviewJob, reviewBatch } from "./review.js";

export default async ({ env, job }: ThreadJob<ReviewJob>): Promise<Review[]> =>
  reviewBatch(await loadEnvironment(env), job);
