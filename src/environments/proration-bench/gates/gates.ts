import type { Gate, Selection } from "../../../core/environment.js";
import { required } from "../../../core/errors.js";
import { generate, type KeyedTask } from "../tasks/generate.js";
import { HIDDEN_SEED_VARIABLE } from "../tasks/id.js";
import { select } from "../tasks/select.js";
import * as dataset from "./dataset-gates.js";
import { frozenGate } from "./frozen.js";
import { agreementGate, canonicalGate, ORACLES } from "./oracle-gates.js";
import { boundaryProbes, randomScenarios } from "./probes.js";
import * as reward from "./reward-gates.js";

/** Two cycles hold every family and level. */
const QUICK_SAMPLE = 250;
const MALFORMED_SAMPLE = 25;

export function tasksOf(selection: Selection): KeyedTask[] {
  const set = select(selection);
  return Array.from({ length: set.size }, (_, index) => generate(set.idAt(index)));
}

function splitsOf(variants: readonly string[], full: boolean): dataset.Splits {
  const num_tasks = full ? undefined : 500;
  const selections: Record<string, Selection> = {
    test: { split: "test" },
    validation: { split: "validation" },
    "train seed 0": { split: "train", num_tasks },
    "train seed 1": { split: "train", seed: 1, num_tasks },
    ...(process.env[HIDDEN_SEED_VARIABLE] && { hidden: { split: "hidden" } }),
  };
  return new Map(Object.entries(selections).map(([name, selection]) => [name, tasksOf({ ...selection, variants })]));
}

function* variantGates(policies: boolean, splits: dataset.Splits, full: boolean): Generator<Gate> {
  const test = required(splits.get("test"), "test split");
  const sample = full ? test : test.slice(0, QUICK_SAMPLE);
  yield agreementGate("oracle agreement", randomScenarios(full ? 100_000 : 2000, policies), ORACLES);
  yield dataset.validityGate(splits);
  yield dataset.disjointGate(splits);
  yield dataset.leakGate(splits);
  yield dataset.coverageGate(splits);
  yield dataset.verdictMixGate(splits);
  yield dataset.fairnessGate(sample);
  if (policies) yield* [dataset.policyMattersGate(splits), dataset.heldOutPolicyGate(splits)];
  yield reward.oracleGate(full ? [...splits.values()].flat() : test);
  yield* reward.degenerateGates(test);
  yield reward.approvalGate(test);
  yield* reward.singleBugGates(sample);
  yield reward.malformedGate(test.slice(0, MALFORMED_SAMPLE));
}

export function* gates(full: boolean): Generator<Gate> {
  yield canonicalGate(ORACLES);
  yield agreementGate("boundary probes", boundaryProbes(), ORACLES);
  const [standard, policies] = [splitsOf([], full), splitsOf(["policies"], full)];
  yield frozenGate(standard.get("test") ?? [], policies.get("test") ?? []);
  yield* variantGates(false, standard, full);
  for (const gate of variantGates(true, policies, full)) yield { ...gate, name: `policies: ${gate.name}` };
}
