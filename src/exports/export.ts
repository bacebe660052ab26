import { availableParallelism } from "node:os";
import { declarationsOf } from "../core/declarations.js";
import type { Environment, Selection } from "../core/environment.js";
import { mapInOrder } from "../rows/in-order.js";
import { startWorkers } from "../rows/threads.js";
import { type Batch, batchSize, encodeBatch, type Format, joinBatches } from "./formats.js";
import type { Columns, Row } from "./parquet.js";
import { type Example, exampleOf, SHAPES, type ShapeName } from "./shapes.js";

/** Up to here, starting threads takes longer than the work, unless pictures must be drawn. */
const MOST_WITHOUT_THREADS = 2000;

export interface ExportOptions {
  readonly selection?: Selection;
  /** Defaults to "jsonl". */
  readonly format?: Format;
  /** Threads; defaults to every core. The bytes are the same for any number. */
  readonly jobs?: number;
}

export interface BatchJob {
  readonly shape: ShapeName;
  readonly format: Format;
  readonly columns: Columns;
  readonly example: Example;
  readonly firstIndex: number;
  readonly ids: readonly string[];
}

export async function makeBatch(environment: Environment, job: BatchJob): Promise<Batch> {
  const rows: Row[] = [];
  for (const id of job.ids)
    rows.push(await SHAPES[job.shape].row(environment, id, job.firstIndex + rows.length, job.example));
  return encodeBatch(job.format, job.columns, rows);
}

async function* exportRows(
  environment: Environment,
  shape: ShapeName,
  { selection, format = "jsonl", jobs = availableParallelism() }: ExportOptions,
): AsyncGenerator<Uint8Array> {
  const tasks = environment.select(selection);
  const example = exampleOf(await environment.task(tasks.idAt(0)));
  const columns = SHAPES[shape].columns(environment, example);
  const size = batchSize(format, environment.agentic || example.parts);
  function* batchJobs(): Generator<BatchJob> {
    for (let firstIndex = 0; firstIndex < tasks.size; firstIndex += size) {
      const length = Math.min(size, tasks.size - firstIndex);
      const ids = Array.from({ length }, (_, step) => tasks.idAt(firstIndex + step));
      yield { shape, format, columns, example, firstIndex, ids };
    }
  }
  // Episodes stay on this thread, which looks after their sandboxes.
  const playsEpisodes = declarationsOf(environment).sandboxed && shape === "chat";
  const isLong = tasks.size > (example.parts ? size : MOST_WITHOUT_THREADS);
  const threads = jobs > 1 && isLong && !playsEpisodes ? jobs : 0;
  const workers = startWorkers(environment, makeBatch, { module: "exports/export-worker.js", threads });
  try {
    yield* joinBatches(format, columns, mapInOrder(batchJobs(), workers.concurrency, workers.run));
  } finally {
    await workers.close();
  }
}

/** The bytes of a file of tasks, in the columns that TRL and verl read. */
export function exportTasks(environment: Environment, options: ExportOptions = {}): AsyncIterable<Uint8Array> {
  return exportRows(environment, "task", options);
}

/** The bytes of a file of `{id, completion}` rows that score 1 or, with `chat`, of `{id, messages, tools}` rows. */
export function exportSolutions(
  environment: Environment,
  options: ExportOptions & { readonly chat?: boolean } = {},
): AsyncIterable<Uint8Array> {
  return exportRows(environment, options.chat ? "chat" : "solution", options);
}
