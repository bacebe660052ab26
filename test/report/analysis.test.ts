import { expect, test } from "vitest";
import { analyse } from "../../src/report/analysis.js";
import { comparePairs, pairTasks } from "../../src/report/compare.js";
import { worstRule } from "../../src/report/mistakes.js";
import { NO_TOKENS } from "../../src/runs/format.js";

const manifest = { env: "toy", env_version: "1", player: "test", tasks: null };

function digest(id: string, reward: number | null, diagnosis?: object) {
  const grade = { reward, exact: reward === 1, parse_failed: false, reason: null, checks: {}, metrics: {} };
  return {
    id,
    grade: reward === null ? null : grade,
    error: reward === null ? "provider fault" : null,
    truncation: null,
    labels: { family: id[0], level: 1 },
    tokens: NO_TOKENS,
    diagnosis: diagnosis && { summary: "", rules: [], mistakes: [], ...diagnosis },
  };
}

const rollouts = (rewards: Record<string, (number | null)[]>) =>
  Object.entries(rewards).flatMap(([id, group]) => group.map((reward) => digest(id, reward)));

const mistake = (name: string, rule: string, more = {}) => ({ name, description: name, rule, count: 1, ...more });

test("unscored rollouts count neither as tries nor towards a group", () => {
  const analysis = analyse(manifest, rollouts({ A1: [1, 1], A2: [1, 0], B1: [0.4, 0.4], B2: [0, 0], B3: [1, null] }));
  expect(analysis.pass_rates).toEqual([
    { k: 1, pass_at_k: 0.5, all_k_pass: 0.5, tasks: 5 },
    { k: 2, pass_at_k: 0.5, all_k_pass: 0.25, tasks: 4 },
  ]);
  expect(analysis.equal_rewards).toEqual({ share: 0.75, groups: 4, equal: 3, all_exact: 1, all_zero: 1 });
  expect(analysis.grid).toMatchObject([
    { family: "A", exact_rate: 0.75, unscored: 0 },
    { family: "B", exact_rate: 0.2, unscored: 1 },
  ]);
});

test("a rule is blamed only when every account that fits breaks it", () => {
  const either = (a: object, b: object) => ({ mistakes: [a, b].map((one, alternative) => ({ ...one, alternative })) });
  const analysis = analyse(manifest, [
    digest("A1", 0, either(mistake("30-day month", "R4"), mistake("365-day year", "R4"))),
    digest("A2", 0, either(mistake("UTC date", "R2"), mistake("a day short", "R3"))),
    digest("A3", 0, either(mistake("UTC date", "R2"), mistake("a day short", "R3"))),
    digest("A4", 0, { rules: ["R4"], first_wrong_field: "lines[3].tax" }),
    digest("A5", 1, { rules: ["R4"] }),
  ]);
  expect(analysis.rules).toMatchObject([
    { rule: "R4", count: 1, possible: 0, scored: 2, exact_rate: 0.5 },
    { rule: "R2", count: 0, possible: 2 },
    { rule: "R3", count: 0, possible: 2 },
  ]);
  expect(worstRule(analysis)?.rule).toBe("R4");
  expect(analysis).toMatchObject({ explained: 3, unexplained: 1, first_wrong_fields: [{ field: "lines[].tax" }] });
});

function step(correct: number, gained = correct, regressed = 0) {
  const tally = { correct, total: 10 };
  return { ...tally, gained, regressed, groups: { ch1: tally } };
}

test("an episode that ends early stays in the curve, and root causes go to their chapters", () => {
  const mistakes = [mistake("1040.16", "1040.16", { group: "ch1", count: 3 })];
  const { episodes } = analyse(manifest, [
    digest("A1", 0.2, { steps: [step(2, 2, 0)], mistakes, sealed: { score: 0.2, gap: 0 } }),
    digest("A1", 0.7, { steps: [step(6, 6, 0), step(7, 2, 1)], mistakes, sealed: { score: 0.2, gap: 0.5 } }),
  ]);
  expect(episodes).toMatchObject({
    steps: [
      { correct: 8, total: 20, gained: 8, regressed: 0 },
      { correct: 9, total: 20, gained: 2, regressed: 1 },
    ],
    chapters: [{ chapter: "ch1", correct: 9, root_causes: [{ rule: "1040.16", count: 6 }] }],
    sealed: { score: 0.2, gap: 0.25 },
  });
});

test("an episode with no graded engine is counted apart, and is not an unexplained answer", () => {
  expect(analyse(manifest, [digest("A1", 0, { steps: [] })])).toMatchObject({
    unexplained: 0,
    episodes: { count: 0, never_graded: 1, chapters: [], steps: [] },
  });
});

test("chapters are compared on the common tasks alone", () => {
  const episode = (id: string, correct: number) => digest(id, correct / 10, { steps: [step(correct)] });
  const pairs = pairTasks([episode("A1", 2), episode("A1", 3), episode("A2", 9)], [episode("A1", 5)]);
  expect(comparePairs("old", "new", pairs).chapters).toEqual([
    { chapter: "ch1", baseline: 0.25, run: 0.5, difference: 0.25 },
  ]);
});

test("a comparison uses only tasks scored in both runs, each with the same weight", () => {
  const baseline = rollouts({ A1: [0, 0, 0, 1], A2: [1], B1: [null], B2: [0] });
  const run = rollouts({ A1: [1], A2: [1, 0], B1: [1], B3: [1] });
  expect(comparePairs("old", "new", pairTasks(baseline, run))).toMatchObject({
    tasks: 2,
    wins: 1,
    losses: 1,
    exact_rate: { baseline: 0.625, run: 0.75, difference: 0.125 },
  });
  expect(() => comparePairs("old", "new", pairTasks(baseline, []))).toThrow("no task is scored in both");
});

test("groups with equal rewards may still differ in dense", () => {
  const withDense = (id: string, dense: number) => ({ ...digest(id, 0), grade: { ...digest(id, 0).grade, dense } });
  const analysis = analyse(manifest, [
    withDense("A1", 0.2),
    withDense("A1", 0.6),
    withDense("A2", 0),
    withDense("A2", 0),
  ]);
  expect(analysis).toMatchObject({ equal_rewards: { share: 1 }, equal_dense: { share: 0.5 }, mean_dense: 0.2 });
});

test("findings are counted by kind, and the score is set against calls and tokens", () => {
  const episode = (id: string, status: string, milestones: object[]) => ({
    ...digest(id, 0.5, {
      steps: [step(5)],
      findings: [
        { kind: "late-fee", status },
        { kind: "cap", status: "found" },
      ],
    }),
    milestones,
  });
  const { episodes } = analyse(manifest, [
    episode("A1", "missed", [
      { calls: 1, tokens: 0, score: 0.2 },
      { calls: 3, tokens: 0, score: 0.6 },
    ]),
    episode("A2", "half_found", [{ calls: 2, tokens: 0, score: 0.4 }]),
  ]);
  expect(episodes.findings).toEqual([
    { kind: "late-fee", found: 0, half_found: 1, missed: 1 },
    { kind: "cap", found: 2, half_found: 0, missed: 0 },
  ]);
  expect(episodes.effort.calls.map(({ score }) => score.toFixed(2))).toEqual(["0.10", "0.30", "0.50"]);
  expect(episodes.effort.tokens).toEqual([]);
});
