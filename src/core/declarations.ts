/** What an environment says about itself. Flags, help, served splits, export columns and breakdowns all come from it. */

export interface Declarations {
  /** One line, for help. */
  readonly summary: string;
  /** By snake_case name: `billing_policy` is the key in a selection, and the flag is `--billing-policy`. */
  readonly selectors: Readonly<Record<string, Selector>>;
  /** Each variant's name, and one line on it. */
  readonly variants: Readonly<Record<string, string>>;
  /** By snake_case name, starting with `max_`. `max_turns` and `max_time` set the defaults of `eval`'s own limits. */
  readonly limits: Readonly<Record<string, Limit>>;
  /** The labels of a task that results are broken down by, in the order shown. */
  readonly axes: Readonly<Record<string, Axis>>;
  /** The policies that do not do the task. The best of them on a set of tasks is that set's floor. */
  readonly cheapPolicies: readonly string[];
  /** Playing or grading a task takes a sandbox, so few can run at once. */
  readonly sandboxed: boolean;
}

export interface Selector {
  readonly help: string;
  /** How its flag is typed: `A,F`; `1,3-5`; `2025`; or any text. */
  readonly type: "names" | "numbers" | "number" | "text";
  /** `calc` takes it too. */
  readonly calc?: boolean;
  /** Turns the flag's text, such as a file's name, into the JSON value that is selected by. Only the command calls it. */
  fromFlag?(text: string, context: FlagContext): Promise<unknown>;
}

export interface FlagContext {
  /** Gives the one JSON value of a user's file to `read`, and puts the file and line before its `InputError`. */
  readJson<Value>(path: string, read: (value: unknown) => Value): Promise<Value>;
}

/** A whole number of 1 or more. */
export interface Limit {
  readonly help: string;
  readonly default: number;
}

export interface Axis {
  readonly title: string;
  /** Short names for its values. */
  readonly names?: Readonly<Record<string, string>>;
}

export type Limits = Readonly<Record<string, number>>;

export const NOTHING_DECLARED: Declarations = {
  summary: "",
  selectors: {},
  variants: {},
  limits: {},
  axes: {},
  cheapPolicies: ["idle"],
  sandboxed: false,
};

/** An environment that was not built with the kit may declare nothing. If it has tools, it is taken to need a sandbox. */
export function declarationsOf(environment: { declared?: Declarations; agentic: boolean }): Declarations {
  return environment.declared ?? { ...NOTHING_DECLARED, cheapPolicies: [], sandboxed: environment.agentic };
}

export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
export const flagOf = (name: string): string => `--${name.replaceAll("_", "-")}`;

/** Limits as `Environment.start` takes them. */
export function episodeLimits(limits: Limits = {}): Limits {
  return Object.fromEntries(Object.entries(limits).map(([name, value]) => [camelCase(name), value]));
}

/** Limits that `eval` itself counts. An environment that declares one sets its default. */
export const RUNNER_LIMITS: readonly string[] = ["max_turns", "max_total_tokens", "max_time"];
