import type { Environment } from "./core/environment.js";
import { InputError } from "./core/errors.js";

/** Loaded on demand, so that a command pays only for the environment it uses. */
const loaders: Readonly<Record<string, () => Promise<Environment>>> = {
  "proration-bench": async () => (await import("./proration/environment.js")).prorationBench,
  tax1040: async () => (await import("./tax1040/environment.js")).tax1040,
};

export const environmentNames: readonly string[] = Object.keys(loaders);

export async function loadEnvironment(name: string): Promise<Environment> {
  const load = Object.entries(loaders).find(([known]) => known === name.toLowerCase())?.[1];
  if (!load) throw new InputError(`unknown environment "${name}": choose ${environmentNames.join(" or ")}`);
  return load();
}
