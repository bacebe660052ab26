import { InputError, required } from "../core/errors.js";
import { readRows, type SourceRow } from "./read.js";

/** Reads a user's file that holds one JSON value, such as settings. */
export async function readOneValue<Value>(path: string, read: (value: unknown) => Value): Promise<Value> {
  let only: SourceRow | undefined;
  for await (const row of readRows(path)) {
    if (row.problem) throw new InputError(row.locate(row.problem));
    if (only) throw new InputError(row.locate("a second value, where the file must hold one"));
    only = row;
  }
  const { value, locate } = required(only, "row");
  try {
    return read(value);
  } catch (error) {
    throw error instanceof InputError ? new InputError(locate(error.message)) : error;
  }
}
