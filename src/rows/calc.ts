import type { CalcOptions, Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { readRows } from "./read.js";

export type Calculation =
  { readonly answer: object; readonly error?: undefined } | { readonly answer?: undefined; readonly error: string };

/** Runs the oracle on each scenario or household of a file ("-" is standard input). A bad one costs only itself. */
export async function* calcFile(
  environment: Environment,
  path: string,
  options: CalcOptions = {},
): AsyncGenerator<Calculation> {
  // Refuses an unknown variant once, rather than on every row.
  environment.splits(options.variants);
  for await (const { value, problem, locate } of readRows(path)) {
    try {
      if (problem) throw new InputError(problem);
      yield { answer: await environment.calc(value, options) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { error: locate(error.message) };
    }
  }
}
