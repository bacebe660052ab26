import { InputError } from "../../core/errors.js";
import { parseInput } from "../../core/input.js";
import type { Bill } from "../bill.js";
import { factsOf } from "../oracle/facts.js";
import { primaryBill } from "../oracle/oracle.js";
import type { Scenario } from "../scenario.js";
import { scenarioProblems, timingProblems } from "./scenario-problems.js";
import { scenarioSchema } from "./scenario-schema.js";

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
export const calculate = (input: unknown): Bill => primaryBill(factsOf(readScenario(input)));
