import { loadEnvironment } from "../environments/registry.js";
import type { ThreadJob } from "../rows/threads.js";
import { type BatchJob, makeBatch } from "./export.js";
import type { Batch } from "./formats.js";

export default async ({ env, job }: ThreadJob<BatchJob>): Promise<Batch> => makeBatch(await loadEnvironment(env), job);
