import { expect, test } from "vitest";
import { withBugs } from "../../../src/billing/bugs/bug.js";
import { BUGS } from "../../../src/billing/bugs/catalogue.js";
import { agreedBill } from "../../../src/billing/oracle/agreement.js";
import { factsOf } from "../../../src/billing/oracle/facts.js";
import { primaryBill } from "../../../src/billing/oracle/oracle.js";
import type { Gate } from "../../../src/core/environment.js";
import * as dataset from "../../../src/environments/proration-bench/gates/dataset-gates.js";
import { denseGates, SPOILT_BILLS } from "../../../src/environments/proration-bench/gates/dense-gates.js";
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
import { enoughRulesGate, floorGate } from "../../../src/environments/proration-bench/gates/variant-gates.js";
import { gradeReply } from "../../../src/environments/proration-bench/grading/grade.js";
import { DEGENERATE_PLAYERS } from "../../../src/environments/proration-bench/players/players.js";
import { posedBill } from "../../../src/environments/proration-bench/posed.js";
import { promptOf } from "../../../src/environments/proration-bench/prompt/prompt.js";
import { runCli } from "../../support/cli.js";

const bugNamed = (name: string) => BUGS.find((bug) => bug.name === name);
const withBuggyPrimary = (bug) => ({
  ...ORACLES,
  primary: (scenario) => primaryBill(factsOf(scenario), withBugs([bug])),
});
const tasks = tasksOf({ num_tasks: 100 });
const only = (some) => new Map([["test", some]]);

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

const paying = (reward: number) => (task, reply) => ({ ...gradeReply(task, reply), reward });
const payingFor = (name: string) => (task, reply) =>
  paying(reply === DEGENERATE_PLAYERS[name](task) ? 0.2 : 0)(task, reply);
const buggy = tasks.find(({ review }) => review?.bugs.length === 1);
const misattributed = { ...buggy, review: { ...buggy.review, bugs: [{ ...buggy.review.bugs[0], rule: "R1" }] } };
const withScenario = (change: object) => ({ ...tasks[0], scenario: { ...tasks[0].scenario, ...change } });
const few = tasks.slice(0, 20);

/** Each is a gate's name as `check` prints it, a fault, what the gate must say of it, and the gate run on it. */
const BREAKS: [string, string, RegExp, () => Gate][] = [
  ["canonical cases", "a wrong oracle", /primary missed/, () => canonicalGate(withBuggyPrimary(bugNamed("day-short")))],
  [
    "oracle agreement",
    "a rare bug",
    /"currency"/,
    () => agreementGate("", randomScenarios(500, false), withBuggyPrimary(bugNamed("tax-ties-away"))),
  ],
  ["oracle agreement", "no scenarios", /^0 of 0/, () => agreementGate("", [], ORACLES)],
  [
    "boundary probes",
    "a bug at month ends",
    /"anchor"/,
    () => agreementGate("", boundaryProbes(), withBuggyPrimary(bugNamed("anchor-spill"))),
  ],
  ["frozen test splits", "a changed split", /rebuilt test file differs/, () => frozenGate(tasks, [])],
  ["valid tasks", "an unknown currency", /XXX/, () => dataset.validityGate(only([withScenario({ currency: "XXX" })]))],
  [
    "valid tasks",
    "another task's key",
    /another result/,
    () => dataset.validityGate(only([{ ...tasks[0], bill: tasks[1].bill }])),
  ],
  [
    "disjoint splits",
    "a shared scenario",
    /repeats/,
    () => dataset.disjointGate(new Map([...only(tasks), ["train", [tasks[3]]]])),
  ],
  [
    "no leaked answers",
    "a prompt that shows its key",
    /depends on its key/,
    () => dataset.leakGate(only(few), (task) => [...promptOf(task), task.bill]),
  ],
  [
    "no leaked answers",
    "a reason code in a prompt",
    /words of the key/,
    () => dataset.leakGate(only([withScenario({ coupons: [{ id: "UPGRADE", percent_off: "5" }] })])),
  ],
  ["coverage", "a split that lacks bugs", /test lacks/, () => dataset.coverageGate(only(few))],
  ["fair reviews", "another explanation", /^0 of 1/, () => dataset.fairnessGate([misattributed])],
  [
    "right outputs in B, C, G",
    "none",
    /^0.0%/,
    () => dataset.verdictMixGate(only(tasks.filter(({ level }) => level === 6))),
  ],
  [
    "right outputs in B, C, G",
    "nothing else",
    /^100.0%/,
    () => dataset.verdictMixGate(only(tasks.filter(({ review }) => !review?.bugs.length))),
  ],
  ["default policy is wrong", "tasks that it solves", /at least 0.0%/, () => dataset.policyMattersGate(only(few))],
  ["default policy is wrong", "no splits", /of each split/, () => dataset.policyMattersGate(new Map())],
  [
    "held-out policies",
    "one in train",
    /is in train/,
    () => dataset.heldOutPolicyGate(new Map([["train", tasksOf({ variants: ["policies"], num_tasks: 40 })]])),
  ],
  ["held-out policies", "none in test", /is not in test/, () => dataset.heldOutPolicyGate(only(few))],
  ["held-out policies", "an empty split", /train is empty/, () => dataset.heldOutPolicyGate(new Map([["train", []]]))],
  ["oracle scores 1", "a grader that stints it", /^0 of 20/, () => reward.oracleGate(few, paying(0.6))],
  ["policy approve", "a grader that pays for it", /^0 of [1-9]/, () => reward.approvalGate(tasks, paying(0.01))],
  [
    "single-bug policies",
    "a grader that overpays",
    / on proration-bench/,
    () => reward.singleBugGates(few, paying(0.7))[0],
  ],
  ["single-bug policies", "a bug that never bites", /never bites/, () => reward.singleBugGates(few.slice(0, 1))[0]],
  [
    "diagnosis",
    "one that names no bug",
    /^0 of [1-9]/,
    () => reward.singleBugGates(few, gradeReply, () => ({ mistakes: [] }))[1],
  ],
  [
    "malformed replies",
    "a grader that pays for them",
    /"empty reply" on/,
    () => reward.malformedGate(few.slice(0, 1), paying(0.01)),
  ],
  ["malformed replies", "no tasks", /tried on no task/, () => reward.malformedGate([])],
  ...Object.keys(SPOILT_BILLS).map((name, index) => [
    `dense for ${name}`,
    "a signal that pays all alike",
    /^0.270 on/,
    () => denseGates(few, (task, reply) => ({ ...gradeReply(task, reply), dense: 0.27 }))[index],
  ]),
  ["cheap policies", "reviews that can be approved", /reward 0.[1-9]/, () => floorGate(tasks.map(posedBill), 0.05)],
  ["cheap policies", "no tasks", /NaN/, () => floorGate([], 0.05)],
  [
    "enough rules",
    "the rules of a lower level",
    /lacks R/,
    () => enoughRulesGate(few, (task) => promptOf({ ...task, level: 1, variants: ["compact"] })),
  ],
  [
    "fair reviews",
    "totals with another explanation",
    /^0 of 1/,
    () => dataset.fairnessGate([{ ...misattributed, variants: ["totals"] }]),
  ],
  ...Object.keys(DEGENERATE_PLAYERS).map((name, index) => [
    `policy ${name}`,
    "a grader that pays for it",
    /^0.200 on calculations, 0.200/,
    () => reward.degenerateGates([tasks.find(({ review }) => !review), buggy], payingFor(name))[index],
  ]),
];

test.each(BREAKS)("%s fails on: %s", (_name, _fault, detail, gate) => {
  expect(gate()).toMatchObject({ passed: false, detail: expect.stringMatching(detail) });
});

test("check passes every gate, the hidden split's included, and each is broken above", async () => {
  const { code, stdout } = await runCli(["check", "proration-bench"], {
    env: { PRORATION_HIDDEN_SEED: "a test secret" },
  });
  expect(stdout).toContain("train seed 1, hidden");
  expect(code, stdout).toBe(0);
  const gateLines = stdout.split("\n").filter((line) => line.startsWith("pass") && !line.includes("contract: "));
  expect(gateLines.length).toBeGreaterThan(BREAKS.length);
  expect(gateLines.filter((line) => !BREAKS.some(([name]) => line.includes(` ${name} `)))).toEqual([]);
}, 900_000);
