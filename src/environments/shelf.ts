import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { isBuiltIn, loadEnvironment } from "./registry.js";

/** What a run or a job says of its environment. It is somebody else's text, and is never loaded. */
export interface Wanted {
  readonly env: string;
  readonly env_source?: { readonly module: string } | undefined;
}

/** The environments that a run folder or a queue job may ask for: the built-in ones, and those that the user named. */
export class Shelf {
  constructor(private readonly named: readonly Environment[] = []) {}

  async find({ env }: Wanted): Promise<Environment | undefined> {
    return this.named.find(({ name }) => name === env) ?? (isBuiltIn(env) ? loadEnvironment(env) : undefined);
  }

  async get(wanted: Wanted): Promise<Environment> {
    const environment = await this.find(wanted);
    if (!environment) throw new InputError(notLoaded(wanted, "pass --env with its module"));
    return environment;
  }
}

export function notLoaded({ env, env_source }: Wanted, advice: string): string {
  const origin = env_source ? ` (it came from ${JSON.stringify(env_source.module)})` : "";
  return `${JSON.stringify(env)} is an outside environment, and is loaded only when you name it: ${advice}${origin}`;
}
