import { describe, expect, test } from "vitest";
import { withBugs } from "../../../src/billing/bugs/bug.js";
import { BUGS } from "../../../src/billing/bugs/catalogue.js";
import { agreedBill } from "../../../src/billing/oracle/agreement.js";
import { factsOf } from "../../../src/billing/oracle/facts.js";
import { primaryBill } from "../../../src/billing/oracle/oracle.js";
import * as dataset from "../../../src/environments/proration-bench/gates/dataset-gates.js";
import { frozenGate } from "../../../src/environments/proration-bench/gates/frozen.js";
import { tasksOf } from "../../../src/environments/proration-bench/gates/gates.js";
import {
  agreementGate,
  canonicalCases,
  canonicalGate,
  ORACLES,
} from "../../../src/environments/proration-bench/gates/oracle-gates.js";
import { boundaryProbes, randomScenarios } from "../../../src/environments/proration-bench/gates/probes.js";
import * as reward from "../../../src/environments/proration-bench/gates/reward-gates.js";
import { gradeReply } from "../../../src/environments/proration-bench/grading/grade.js";
import { promptOf } from "../../../src/environments/proration-bench/prompt/prompt.js";
import { runCli } from "../../support/cli.js";

const bugNamed = (name: string) => BUGS.find((bug) => bug.name === name);
const withBuggyPrimary = (bug) => ({
  ...ORACLES,
  primary: (scenario) => primaryBill(factsOf(scenario), withBugs([bug])),
});
const tasks = tasksOf({ num_tasks: 100 });
const only = (some) => new Map([["test", some]]);

test("check passes every gate, the hidden split's included", async () => {
  const { code, stdout } = await runCli(["check", "proration-bench"], {
    env: { PRORATION_HIDDEN_SEED: "a test secret" },
  });
  expect(stdout).toContain("train seed 1, hidden");
  expect(code, stdout).toBe(0);
}, 900_000);

test("the 50 canonical cases cite all 19 rules, and catch each of the 25 bugs", () => {
  const cases = canonicalCases();
  expect([cases.length, new Set(cases.flatMap(({ rules }) => rules)).size, BUGS.length]).toEqual([50, 19, 25]);
  expect(BUGS.filter((bug) => canonicalGate(withBuggyPrimary(bug)).passed)).toEqual([]);
});

test("a disagreement stops generation, and its message holds no key", () => {
  const { scenario, facts } = tasks[0];
  const wrong = primaryBill(facts, withBugs([bugNamed("day-short")]));
  expect(() => agreedBill(scenario, wrong, "a task")).toThrow(
    /^the two oracles disagree on a task; please report this$/,
  );
});

describe("a gate fails on", () => {
  const generous = (task, reply) => ({ ...gradeReply(task, reply), reward: 0.7 });
  const stingy = (task, reply) => ({ ...gradeReply(task, reply), reward: 0.6 });
  const buggy = tasks.find(({ review }) => review?.bugs.length === 1);
  const misattributed = { ...buggy, review: { ...buggy.review, bugs: [{ ...buggy.review.bugs[0], rule: "R1" }] } };
  const repriced = { ...tasks[0], scenario: { ...tasks[0].scenario, currency: "XXX" } };

  const failures = {
    "an oracle with a rare bug": () =>
      agreementGate("", randomScenarios(500, false), withBuggyPrimary(bugNamed("tax-ties-away"))),
    "an oracle that is wrong at month ends": () =>
      agreementGate("", boundaryProbes(), withBuggyPrimary(bugNamed("anchor-spill"))),
    "no scenarios at all": () => agreementGate("", [], ORACLES),
    "a changed test split": () => frozenGate(tasks, []),
    "an invalid task": () => dataset.validityGate(only([repriced])),
    "a shared scenario": () => dataset.disjointGate(new Map([...only(tasks), ["train", [tasks[3]]]])),
    "a prompt that shows its key": () => dataset.leakGate(only(tasks), (task) => [...promptOf(task), task.bill]),
    "a split that lacks bugs": () => dataset.coverageGate(only(tasks.slice(0, 20))),
    "a review with another explanation": () => dataset.fairnessGate([misattributed]),
    "reviews that are all buggy": () => dataset.verdictMixGate(only(tasks.filter(({ level }) => level === 6))),
    "tasks that the default policy solves": () => dataset.policyMattersGate(only(tasks)),
    "held-out policies in train": () =>
      dataset.heldOutPolicyGate(new Map([["train", tasksOf({ variants: ["policies"], num_tasks: 40 })]])),
    "a grader that stints the oracle": () => reward.oracleGate(tasks, stingy),
    "a grader that pays for silence": () => reward.degenerateGates(tasks, generous)[0],
    "a grader that pays for approval": () => reward.approvalGate(tasks, generous),
    "a grader that overpays a bug": () => reward.singleBugGates(tasks.slice(0, 10), generous)[0],
    "a grader that pays for malformed replies": () => reward.malformedGate(tasks.slice(0, 1), generous),
  };
  test.each(Object.entries(failures))("%s", (_, gate) => expect(gate().passed).toBe(false));
});
