import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { findTraces, openTraces } from "../../src/runs/verifiers-traces.js";
import { scratchFolder } from "../support/cli.js";

/** Written by vf-eval 0.4.0 from a scripted model, with a short system prompt and a made-up home folder. */
const FOLDER = packageFile("test/serve/verifiers-run");
const original = readFileSync(join(FOLDER, "traces.jsonl"), "utf8");

async function read(text: string) {
  const file = join(scratchFolder(), "traces.jsonl");
  writeFileSync(file, text);
  const { manifest, rollouts: each } = await openTraces(file);
  const [rollouts, warnings] = [[], []];
  for await (const rollout of each((warning) => warnings.push(warning))) rollouts.push(rollout);
  return { manifest, rollouts, warnings };
}

test("a right, a wrong, a cut-off and a failed trace keep their three outcomes apart", async () => {
  const { manifest, rollouts, warnings } = await read(original);
  expect(manifest).toMatchObject({ env: "proration-bench", source: "verifiers", player: "scripted" });
  expect(rollouts).toMatchObject([
    { repeat: 0, outcome: "scored", reward: 1, tokens: { input: 100, output: 20 }, labels: { family: "A" } },
    { repeat: 1, outcome: "scored", grade: { exact: false }, completion: expect.stringContaining("</answer>") },
    { repeat: 0, outcome: "model_fault", reward: 0, truncation: "max_tokens", completion: "<answer>{" },
    { repeat: 1, outcome: "unscored", reward: null, error: expect.stringContaining("401") },
  ]);
  expect(rollouts[0].transcript.at(-1).reasoning).toBe("Count the days.");
  expect(warnings).toEqual([]);
});

test("finds the file by its folder or its name", () => {
  const file = join(FOLDER, "traces.jsonl");
  expect([FOLDER, file, scratchFolder()].map(findTraces)).toEqual([file, file, undefined]);
});

test("the reward is what verifiers paid, so that regrading can dispute it", async () => {
  const { rollouts } = await read(original.replace('"billing":{"score":1.0', '"billing":{"score":0.5'));
  expect(rollouts[0]).toMatchObject({ reward: 0.5, grade: { reward: 1 } });
});

test("a torn last line is left out with a warning", async () => {
  const { rollouts, warnings } = await read(original.slice(0, -100));
  expect([rollouts.length, warnings]).toEqual([3, [expect.stringContaining("line 4")]]);
});

test.each([
  ["another taskset", original.replaceAll('"env_version"', '"other"'), "no trace of a ledgergym taskset"],
  ["an empty file", "", "holds no rows"],
  ["a newer format", original.replaceAll('"version":1,', '"version":2,'), "trace format 2 is newer"],
  ["two rules versions", original.replace(/"env_version":"\w+"/, '"env_version":"old"'), "mixes"],
])("refuses %s", (_, text, cause) => expect(read(text)).rejects.toThrow(cause));
