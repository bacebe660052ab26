import { Readable } from "node:stream";

/** Works on up to `concurrency` items at once, and yields each result as soon as those before it are out. */
export function mapInOrder<In, Out>(
  items: Iterable<In> | AsyncIterable<In>,
  concurrency: number,
  work: (item: In) => Promise<Out>,
): AsyncIterable<Out> {
  return Readable.from(items, { highWaterMark: 1 }).map(work, { concurrency });
}

export async function* inBatches<T>(items: Iterable<T> | AsyncIterable<T>, size: number): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    batch.push(item);
    if (batch.length < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
