import { expect, onTestFinished, test } from "vitest";
import { regressedEngine } from "../../../src/environments/tax1040/engines.js";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import { rootCauses } from "../../../src/environments/tax1040/explain.js";
import { policyGate } from "../../../src/environments/tax1040/gates/rewards.js";
import { publishedScope } from "../../../src/environments/tax1040/scope.js";
import { linesOf } from "../../../src/tax/catalogue/index.js";
import { smallTask } from "./corpus-support.js";

const LINES = linesOf(publishedScope({ year: 2024, variants: [] }));

test.each(["tax1040.v1.test", smallTask(["reform", "filed", "messy"], 10, "test")])(
  "the oracle gets every held-out and sealed atom of %s through the tools",
  async (id) => {
    expect(await policyGate(tax1040, id, "oracle")).toMatchObject({ passed: true });
  },
);

test.each(["idle", "all-zero", "copy-boxes", "memorize"] as const)(
  "%s meets its gate on the test split",
  async (name) => {
    expect(await policyGate(tax1040, "tax1040.v1.test", name)).toMatchObject({ passed: true });
  },
);

test("what solve gives is one Python source that grade scores 1", async () => {
  const id = smallTask([], 3);
  const source = await tax1040.solve(id);
  expect(source).not.toMatch(/^(from|import) tax_/m);
  expect(await tax1040.grade(id, source)).toMatchObject({ reward: 1, exact: true });
});

test("the agent finds what the prompt promises, and no graded packet", async () => {
  const episode = await tax1040.start(smallTask(["reform"], 1), { maxEngineRuns: 7 });
  onTestFinished(() => episode.close());
  const command = "ls /srv/tax /workspace; ls /srv/tax/packets/train | sort - held_out_packet_ids.txt | uniq | wc -l";
  const { output } = await episode.call("bash", { command });
  expect(output).toMatch(/ACT.md\nLAW.md\nSPEC.md\npackets\n.*held_out_packet_ids.txt\n80\b/s);
  expect(episode.task.prompt[1].content).toMatch(/60 example packets.*ACT.md.*20 held-out.*7 calls of run_engine/s);
});

test.each([
  { why: "a wrong input explains a line", wrong: ["1040.15", "1040.16"], roots: ["1040.15"] },
  { why: "1040.14 is not graded, so 1040.12 is the input", wrong: ["1040.12", "1040.15"], roots: ["1040.12"] },
  {
    why: "a right line between two wrong ones parts them",
    wrong: ["1040.12", "1040.16"],
    roots: ["1040.12", "1040.16"],
  },
])("root causes: $why", ({ wrong, roots }) => {
  const key = { "1040.11": 1, "1040.12": 1, "1040.15": 1, "1040.16": 1 };
  expect(rootCauses(LINES, key, Object.fromEntries(wrong.map((line) => [line, 0]))).map(({ id }) => id)).toEqual(roots);
});

test("whichever line is wrong alone is its own root cause", () => {
  for (const { id } of LINES) expect(rootCauses(LINES, { [id]: 1 }, { [id]: 0 }).map((line) => line.id)).toEqual([id]);
});

test("explain names the planted line, and not what follows from it", async () => {
  const completion = regressedEngine(["1040.12", "1040.15"]);
  const explanation = await tax1040.explain(smallTask([], 1), { completion });
  expect(explanation.summary).toBe("most mistakes start at 1040.12 (20 returns)");
  expect(explanation.mistakes).toMatchObject([{ rule: "1040.12", group: "ch01_single_w2_standard", count: 20 }]);
  expect(explanation.fields?.map(({ answer, key }) => Number(answer) - Number(key))).toEqual([1, 1, 1]);
  expect(explanation.steps).toHaveLength(1);
  expect(Math.abs(explanation.sealed?.gap ?? 1)).toBeLessThan(0.1);
  expect(await tax1040.explain(smallTask([], 1), { completion: null })).toMatchObject({
    summary: "no engine was graded",
    mistakes: [],
  });
});

test("calc uses the tables only when filed", async () => {
  const household = {
    status: "head",
    taxpayer: { age: 30 },
    dependents: [{ age: 5, relationship: "child" }],
    w2s: [{ wages: 4800 }],
  };
  expect(await tax1040.calc(household)).toMatchObject({ lines: { "1040.27": 1632 } });
  expect(await tax1040.calc(household, { variants: ["filed"] })).toMatchObject({ lines: { "1040.27": 1641 } });
  await expect(tax1040.calc(household, { variants: ["reform"] })).rejects.toThrow(/real law/);
});
