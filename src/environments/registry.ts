import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";

/** Loaded on demand, so that a command pays only for the environment it uses. */
const loaders = {
  "proration-bench": async () => (await import("./proration-bench/environment.js")).prorationBench,
  tax1040: async () => (await import("./tax1040/environment.js")).tax1040,
} as const satisfies Record<string, () => Promise<Environment>>;

type Loaders = typeof loaders;

export const environmentNames: readonly string[] = Object.keys(loaders);

export function loadEnvironment<Name extends keyof Loaders>(name: Name): ReturnType<Loaders[Name]>;
export function loadEnvironment(name: string): Promise<Environment>;
export async function loadEnvironment(name: string): Promise<Environment> {
  const load = Object.entries(loaders).find(([known]) => known === name.toLowerCase())?.[1];
  if (!load) throw new InputError(`unknown environment "${name}": choose ${environmentNames.join(" or ")}`);
  return load();
}
