/** Stateless routes for trainers that run the model themselves. They are ledgergym's own, not part of ORS. */
import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { z } from "zod";
import { declarationsOf } from "../../core/declarations.js";
import type { Environment } from "../../core/environment.js";
import { HttpError } from "../../http/messages.js";
import { gradeRow } from "../../rows/grade.js";
import { mapInOrder } from "../../rows/in-order.js";
import { readBody } from "../http.js";
import { LIMITS } from "../options.js";
import { idsBetween } from "./discovery.js";
import { type Exchange, offeringOf, post, type Routes } from "./route.js";

const PAGE_TASKS = 200;
const ITEMS_PER_TURN = 32;

const gradeBody = z.object({ rows: z.array(z.unknown()) });

const names = z.array(z.string().max(40)).max(100).optional();
const numbers = z.array(z.int()).max(100).optional();
const SELECTOR_VALUES = { names, numbers, number: z.int().optional(), text: z.unknown().optional() };

const selectBody = z.strictObject({
  split: z.string().max(100).optional(),
  num_tasks: z.int().positive().optional(),
  seed: z.int().nonnegative().optional(),
  variants: names,
  start: z.int().nonnegative().default(0),
  // Version 0.1 took these three for any environment.
  families: names,
  levels: numbers,
  chapters: numbers,
});

/** With the selectors that it declares. */
function selectBodyOf(environment: Environment): typeof selectBody {
  const selectors = Object.entries(declarationsOf(environment).selectors);
  const shape: object = Object.fromEntries(selectors.map(([name, { type }]) => [name, SELECTOR_VALUES[type]]));
  return selectBody.extend(shape as Record<never, never>);
}

/** Keeps a long batch from holding up other requests, and drops it when its client has gone. */
async function mapPolitely<In, Out>({ response }: Exchange, items: readonly In[], work: (item: In) => Promise<Out>) {
  const results: Out[] = [];
  // By entry, because a stream takes a null item for its end.
  for await (const result of mapInOrder(items.entries(), availableParallelism(), ([, item]) => work(item))) {
    if (response.destroyed) break;
    if (results.push(result) % ITEMS_PER_TURN === 0) await letOthersRun();
  }
  return results;
}

export const batchRoutes: Routes = {
  grade: post(async (exchange) => {
    const { environment } = offeringOf(exchange);
    const { rows } = await readBody(exchange.request, gradeBody);
    if (rows.length > LIMITS.gradeRows) throw new HttpError(413, `a batch holds at most ${LIMITS.gradeRows} rows`);
    exchange.service.metrics.gradedRows.add(`env="${environment.name}"`, rows.length);
    const leaving = new AbortController();
    const { signal } = leaving;
    setMaxListeners(0, signal);
    if (exchange.response.destroyed) leaving.abort();
    exchange.response.once("close", () => leaving.abort());
    return { rows: await mapPolitely(exchange, rows, (row) => gradeRow(environment, row, { signal })) };
  }),

  select: post(async (exchange) => {
    const { environment } = offeringOf(exchange);
    const { start, ...selection } = await readBody(exchange.request, selectBodyOf(environment));
    const tasks = environment.select(selection);
    const ids = idsBetween(tasks, start, start + PAGE_TASKS);
    const page = await mapPolitely(exchange, ids, (id) => environment.task(id));
    return { env_version: environment.version, size: tasks.size, tasks: page };
  }),
};
