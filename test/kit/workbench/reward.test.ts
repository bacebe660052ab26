import { expect, test } from "vitest";
import { HostError } from "../../../src/core/errors.js";
import { readDetails } from "../../../src/kit/workbench/index.js";
import { gradeToy, play } from "./play.js";
import { nodeEngine, pythonEngine, TOY_ID, toy, toyWith } from "./toy.js";

const without = (field: string) => pythonEngine(`del result["${field}"]`);

test("an idle episode scores nothing", async () => {
  const { episode } = await play();
  expect(await episode.sealedScore?.()).toBe(0);
  expect(await episode.finish()).toMatchObject({
    grade: { reward: 0, exact: false, parse_failed: false, reason: "no full run" },
    completion: null,
    workspace: undefined,
  });
});

test("rewards sum to the atoms now right, and only a perfect run finishes", async () => {
  const { episode, submit } = await play();
  const first = await submit(without("code"));
  expect(first).toMatchObject({ reward: 8, finished: false, metadata: { correct: 8, total: 12, delta: 8 } });

  const second = await submit(pythonEngine(`del result["total"]\nif order == "h1": raise KeyError(order)`));
  expect(second).toMatchObject({ reward: -2, score: 0.5, metadata: { correct: 6, delta: -2 } });
  expect(second.output).toMatchInlineSnapshot(`
    "Run 2 of 100: adder.py, all 4 held-out orders
    Atoms right: 6/12 (50.0%)
    Whole invoices right: 0/4 (0.0%)
    Reward: -2 (3 gained, 5 regressed)

    Errors in 1 order:
      1 x KeyError at adder.py:7

    By region:
      north  4/6
      south  2/6

    By figure:
      largest  3/4
      total    0/4
      code     3/4"
  `);
  expect(await episode.call("progress", {})).toMatchObject({ reward: null, metadata: { correct: 6, delta: 0 } });

  expect(await submit("def solve(:")).toMatchObject({
    reward: -6,
    output: expect.stringContaining("4 x SyntaxError at adder.py:1"),
  });
  expect(await submit(pythonEngine())).toMatchObject({ reward: 12, score: 1, finished: true });
  expect(await submit("")).toMatchObject({ reward: null, score: 1, finished: true, isError: true });

  const { grade, details, completion } = await episode.finish();
  expect(grade).toMatchObject({ reward: 1, exact: true, reason: null, metrics: { whole_rate: 1, sealed_gap: 0 } });
  const changes = readDetails(JSON.parse(JSON.stringify(details))).steps.map((step) => [step.gained, step.regressed]);
  expect(changes.flat()).toEqual([8, 0, 3, 5, 0, 6, 12, 0]);
  expect(completion).toBe(pythonEngine());
});

test("a trial moves no reward and never finishes, but uses up a run", async () => {
  const { episode, submit, run } = await play({}, { maxEngineRuns: 2 });
  await submit(without("code"));
  const trial = await submit(pythonEngine(), { orders: ["h2", "h0", "h2"] });
  expect(trial).toMatchObject({ reward: 0, finished: false, metadata: { correct: 8, total: 12, delta: 0 } });
  expect(trial.output).toContain("Atoms right: 6/6");
  expect(await run()).toMatchObject({ reward: null, isError: true, output: expect.stringContaining("all 2 runs") });
  expect(await episode.finish()).toMatchObject({ completion: without("code"), details: { trials: 1 } });
});

test("a refused run changes nothing, not even the runs left", async () => {
  const { episode, submit, run } = await play();
  await submit(without("code"));
  for (const input of [{ entry_module: "other" }, { orders: [] }, { orders: ["s0"] }, { batch_timeout_s: 0 }]) {
    expect(await run(input)).toMatchObject({ isError: true, reward: null, metadata: { correct: 8, delta: 0 } });
  }
  expect((await episode.call("progress", {})).output).toContain("Runs used: 1 of 100");
  expect((await run({ batch_timeout_s: 1e9 })).output).toContain("lowered to 10 s and 1800 s");
});

const values = [
  ["2.5", 3, true],
  ["-2.5", -3, true],
  ["2.4999", 2, true],
  ["-0.4", 0, true],
  ["0.49999999999999994", 0, true],
  ["2.5", 2, false],
  ["True", 1, false],
  ["False", 0, false],
  ["None", 0, false],
  ["'7'", 7, false],
  ["[7]", 7, false],
  ["float('nan')", 0, false],
  ["float('inf')", 0, false],
  ["10 ** 400", 0, false],
] as const;

test("numbers round half away from zero, and anything else is wrong", async () => {
  const key = Object.fromEntries(values.map(([, expected], index) => [`v${index}`, expected]));
  const heldOut = [{ id: "only", group: "all", files: new Map([["f", ""]]), key }];
  const source = `def solve(*_): return {${values.map(([value], index) => `"v${index}": ${value}`)}, 5: 5}`;
  const { episode, submit } = await play({ heldOut });
  await submit(source);
  const details = readDetails((await episode.finish()).details);
  const wrong = values.flatMap(([, , isRight], index) => (isRight ? [] : `v${index}`));
  expect(Object.keys(details.wrong.only)).toEqual(wrong);
  expect(details.wrong.only).toMatchObject({ v5: 3, v6: null });
});

test("an engine keyed on case ids shows in the sealed gap, which the agent never sees", async () => {
  const { episode, submit } = await play();
  const answers = JSON.stringify(Object.fromEntries(toy.heldOut.map(({ id, key }) => [id, key])));
  const step = await submit(`def solve(order, _): return ${answers}[order]`);
  expect(JSON.stringify(step)).not.toMatch(/sealed/i);
  expect(await episode.finish()).toMatchObject({ grade: { reward: 1 }, details: { sealed: { score: 0, gap: 1 } } });
});

test("the sealed cases are run once for each engine, on the engine of the last full run", async () => {
  let checks = 0;
  const { episode, submit, write } = await play({ verify: () => void checks++ });
  await submit(without("code"));
  await write("adder.py", "broken later");
  expect(await episode.sealedScore?.()).toBe(4 / 6);
  await submit(without("code"));
  expect(await episode.sealedScore?.()).toBe(4 / 6);
  expect((await episode.finish()).details).toMatchObject({ sealed: { score: 4 / 6, gap: 0 } });
  // The episode's start, two full runs and one sealed run.
  expect(checks).toBe(4);
});

test("a failed checksum stops an episode's start or a run, and changes nothing", async () => {
  let isAltered = false;
  function verify() {
    if (isAltered) throw new HostError("checksum mismatch");
  }
  const { episode, submit } = await play({ verify });
  await submit(without("code"));
  isAltered = true;
  await expect(play({ verify })).rejects.toThrow("checksum");
  await expect(submit("")).rejects.toThrow("checksum");
  await expect(episode.sealedScore?.()).rejects.toThrow("checksum");
  expect(await episode.finish()).toMatchObject({
    grade: { reward: 8 / 12, metrics: { engine_runs: 1 } },
    details: { sealed_error: "checksum mismatch" },
  });
});

test("JavaScript engines work as modules of either kind", async () => {
  const { submit, sh } = await play();
  const faulty = nodeEngine(`if (order === "h0") null.x;\nif (order === "h1") result.total = String(result.total);`);
  const step = await submit(faulty, {}, "adder.mjs");
  expect(step.metadata.correct).toBe(8);
  expect(step.output).toMatch(/1 x NotANumber.*\n {2}1 x TypeError at adder.mjs:6/);
  await sh("rm adder.mjs");
  const commonJs = `${nodeEngine()
    .replace(/import (.*) from (.*);/, "const $1 = require($2);")
    .replace("export ", "")}
module.exports = { solve };`;
  expect(await submit(commonJs, {}, "adder.js")).toMatchObject({ finished: true });
  expect((await gradeToy(commonJs)).exact).toBe(true);
});

test("an engine may be a package, and may spawn worker processes", async () => {
  const { write, submit } = await play();
  await write("adder.py", "");
  const inPool = `import multiprocessing
def solve(order, folder):
    from .sums import solve
    with multiprocessing.get_context("spawn").Pool(1) as pool: return pool.apply(solve, (order, folder))`;
  await write("adder/sums.py", pythonEngine());
  const step = await submit(inPool, {}, "adder/__init__.py");
  expect(step).toMatchObject({ finished: true, output: expect.stringContaining("adder/__init__.py, all 4") });
});

test("the completion of a many-file engine with other names grades the same offline", async () => {
  const { episode, write, sh, run } = await play();
  await write("pkg/sums.py", without("code"));
  await write("pkg/main.py", "from sums import solve as go\nopen('out/log', 'w').write(open('ids.txt').read())");
  await write("pkg/__init__.py", "assert open('blob', 'rb').read() == b'\\xff\\0'");
  await sh("mkdir out; printf '\\xff\\0' > blob");
  expect((await run({ entry_module: "pkg.main" })).output).toContain("NoEntryFunction");
  expect((await run({ entry_module: "pkg.main", entry_function: "go" })).reward).toBe(8);
  const { completion, details } = await episode.finish();
  const again = await toyWith().explain(TOY_ID, { completion });
  expect(again.fields).toEqual((await toyWith().explain(TOY_ID, { completion, details })).fields);
  expect(again).toMatchObject({ steps: [{ score: 8 / 12 }], sealed: { score: 4 / 6 } });
});

test("offline grading resolves for any text", async () => {
  expect(await gradeToy(`\`\`\`python\r\n${pythonEngine().replaceAll("\n", "\r\n")}\`\`\`\n`)).toMatchObject({
    reward: 1,
  });
  expect(await gradeToy("I cannot \0 do \ud800 that.")).toMatchObject({ reward: 0, parse_failed: false });
  expect((await gradeToy("\ndef solve(:")).reason).toBe("12 of 12 atoms are wrong; 4 x SyntaxError at adder.py:2");
  expect(await gradeToy(" \n")).toMatchObject({ reward: 0, parse_failed: true });
  expect(await gradeToy(pythonEngine("", "import ready_reckoner"))).toMatchObject({
    reward: 0,
    reason: expect.stringContaining("Ready Reckoner"),
  });
});
