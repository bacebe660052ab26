/** The two outside calculators, each a Python process behind its adapter in assets/tax1040/outside. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { HostError } from "../../core/errors.js";
import type { Household } from "../household/index.js";
import { snakeCase } from "../household/json.js";
import type { Law } from "../law/index.js";
import { type Installation, outsideFile, pinnedVersion } from "./install.js";
import { policyengineReform, taxcalcReform } from "./reforms.js";

/** By the names of their Python packages. */
const ADAPTERS = {
  taxcalc: { script: "tax_calculator.py", reform: taxcalcReform },
  "policyengine-us": { script: "policyengine.py", reform: policyengineReform },
};
export type CalculatorName = keyof typeof ADAPTERS;
export const CALCULATOR_NAMES = Object.keys(ADAPTERS) as CalculatorName[];

/**
 * Who produced a line: the calculator ("engine" in stored files); its adapter, where it lacks the rule; boxes added up; or
 * a sum of other lines, at least one of them the calculator's.
 */
export const SOURCES = ["engine", "adapter", "echo", "arithmetic"] as const;
export type Source = (typeof SOURCES)[number];

/** For each source and line id, one unrounded value per household. */
export type Reply = Readonly<Record<Source, Readonly<Record<string, readonly number[]>>>>;

export interface OutsideCalculator {
  readonly name: CalculatorName;
  readonly version: string;
  /** One call at a time. */
  calculate(households: readonly Household[], law: Law): Promise<Reply>;
  close(): void;
}

const KEPT_ERROR_CHARACTERS = 2_000;

/** Field names in snake_case and money in dollars. */
export function forPython(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value) / 100;
  if (Array.isArray(value)) return value.map(forPython);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [snakeCase(name), forPython(field)]));
}

/** Keeps what the calculators compile beside them, and out of this package's folder. */
export const environmentOf = ({ folder }: Installation): NodeJS.ProcessEnv => ({
  ...process.env,
  PYTHONPYCACHEPREFIX: join(folder, "bytecode"),
  TAXCALC_JIT_CACHE_DIR: join(folder, "compiled"),
});

export function startCalculator(name: CalculatorName, installation: Installation): OutsideCalculator {
  const { script, reform } = ADAPTERS[name];
  const { folder, python } = installation;
  const child = spawn(python, [outsideFile(script)], { env: environmentOf(installation) });
  let errors = "";
  const keep = (text: unknown) => {
    errors = `${errors}${text}`.slice(-KEPT_ERROR_CHARACTERS);
  };
  child.on("error", keep).stderr.setEncoding("utf8").on("data", keep);
  // A calculator that has died takes no input; the missing reply reports it.
  child.stdin.on("error", () => {});
  const closed = new Promise((resolve) => child.on("close", resolve));
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    name,
    version: pinnedVersion(name),
    async calculate(households, law) {
      child.stdin.write(
        `${JSON.stringify({ year: law.year, reform: reform(law), households: forPython(households) })}\n`,
      );
      const { done, value } = await replies.next();
      if (!done) return JSON.parse(value);
      await closed;
      throw new HostError(`${name} stopped without an answer. To reinstall it, delete ${folder}\n${errors.trimEnd()}`);
    },
    close: () => void child.kill(),
  };
}

/** Starts both calculators, which take half a minute to load, and stops them when the work is done. */
export async function withCalculators<T>(
  installation: Installation,
  work: (calculators: OutsideCalculator[]) => Promise<T>,
): Promise<T> {
  const calculators = CALCULATOR_NAMES.map((name) => startCalculator(name, installation));
  try {
    return await work(calculators);
  } finally {
    for (const calculator of calculators) calculator.close();
  }
}
