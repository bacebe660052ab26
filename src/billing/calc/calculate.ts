import { InputError } from "../../core/errors.js";
import { parseInput } from "../../core/input.js";
import type { Bill } from "../bill.js";
import { factsOf } from "../oracle/facts.js";
import { work, writeBill } from "../oracle/oracle.js";
import { presetWarnings } from "../presets/warnings.js";
import type { Scenario } from "../scenario.js";
import { scenarioProblems, timingProblems } from "./scenario-problems.js";
import { presetSchema, scenarioSchema } from "./scenario-schema.js";

function refuseFirst([problem]: Iterable<string>): void {
  if (problem) throw new InputError(problem);
}

export function readScenario(input: unknown): Scenario {
  const scenario = parseInput(scenarioSchema, input);
  refuseFirst(scenarioProblems(scenario));
  refuseFirst(timingProblems(factsOf(scenario)));
  return scenario;
}

/** The primary oracle alone: the shadow knows only the zones and currencies that tasks use. */
export function calculate(input: unknown): Bill & { readonly warnings?: readonly string[] } {
  const facts = factsOf(readScenario(input));
  const worked = work(facts);
  const preset = parseInput(presetSchema, input);
  const warnings = preset ? presetWarnings(preset, facts, worked) : [];
  return { ...writeBill(worked, facts), ...(warnings.length > 0 && { warnings }) };
}
