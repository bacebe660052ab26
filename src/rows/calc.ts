import type { CalcOptions, Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { readRows } from "./read.js";

export type Calculation =
  | {
      readonly answer: object;
      /** The answer's own `warnings`, each with its place in the file. */
      readonly warnings?: readonly string[];
      readonly error?: undefined;
    }
  | { readonly answer?: undefined; readonly warnings?: undefined; readonly error: string };

const warningsIn = (answer: object): string[] =>
  "warnings" in answer && Array.isArray(answer.warnings) ? answer.warnings.map(String) : [];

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
      const answer = await environment.calc(value, options);
      const warnings = warningsIn(answer).map(locate);
      yield warnings.length > 0 ? { answer, warnings } : { answer };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { error: locate(error.message) };
    }
  }
}
