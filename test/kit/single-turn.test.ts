import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { exportBestRollouts } from "../../src/exports/best-rollouts.js";
import { exportSolutions, exportTasks } from "../../src/exports/export.js";
import { gradeRow } from "../../src/rows/grade.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { RunReader } from "../../src/runs/reader.js";
import { jsonLines, scratchFolder } from "../support/cli.js";
import { PICTURE, picturedSums, sums } from "./toys.js";

const ID = "sums.v1.test.0.0";

async function bytesOf(chunks) {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

test("the prompt says how to answer, by reply or by tool, and both are graded alike", async () => {
  const environment = sums();
  expect((await environment.task(ID)).prompt[0].content).toMatch(/^What is .*<answer>.*"required":\["sum"\]/s);
  const episode = await environment.start(ID, { submitTool: true });
  expect(episode.task.prompt[0].content).toContain("Call the submit tool");
  const answer = await environment.solve(ID);
  expect(await episode.call("submit", { answer })).toMatchObject({ reward: 1, dense: 1, finished: true });
  expect(await environment.grade(ID, answer)).toMatchObject({ reward: 1, dense: 1, exact: true, reason: null });
});

test("a wrong answer is set beside the key, and one of the wrong shape is unreadable", async () => {
  const environment = sums();
  const explanation = await environment.explain(ID, { completion: '<answer>{"sum": -1}</answer>' });
  expect(explanation).toMatchObject({ first_wrong_field: "sum", fields: [{ path: "sum", answer: "-1" }] });
  expect(await environment.grade(ID, '<answer>{"sum": "1"}</answer>')).toMatchObject({ reward: 0, parse_failed: true });
});

test.each([
  { why: "throws", score: () => JSON.parse("{") },
  { why: "gives nothing", score: () => undefined },
  { why: "gives NaN", score: () => Number.NaN },
  { why: "gives true", score: () => true },
  { why: "gives more than 1", score: () => 1.5 },
  { why: "gives a full dense for a wrong answer", score: () => ({ reward: 0, dense: 1 }) },
])("a score that $why leaves the row unscored", async ({ score }) => {
  const row = await gradeRow(sums({ score }), { id: ID, completion: '<answer>{"sum": 1}</answer>' });
  expect(row).toMatchObject({ reward: null, dense: null, error: "grader" });
});

test.each([
  [{ name: "My Sums" }, "name: must be lower-case"],
  [{ score: undefined }, "needs a function named score"],
  [{ answer: { sum: "number" } }, "answer must be a schema"],
  [{ selectors: { size: { help: "", values: ["a.b"] } } }, "selectors.size.values[0]"],
  [{ cheapPolicies: ["guess"] }, "guess"],
])("a definition with %o is refused at once", (changes, message) => {
  expect(() => sums(changes)).toThrow(message);
});

test("a run stores a picture once, and gives it back to readers and exports", async () => {
  const environment = picturedSums();
  const out = scratchFolder();
  await evaluate({ environment, policy: "oracle", selection: { num_tasks: 3 }, repeats: 2, out });
  expect(readdirSync(join(out, "attachments"))).toHaveLength(2);
  expect(readFileSync(join(out, "rollouts.jsonl"), "utf8")).not.toContain(PICTURE.toString("base64"));

  const [row] = jsonLines(String(await bytesOf(exportBestRollouts(environment, await RunReader.open(out)))));
  expect(row.messages[0]).toEqual((await environment.task(ID)).prompt[0]);
  expect(row.messages[1].content).toEqual([{ type: "text", text: await environment.solve(ID) }]);
});

test("pictures reach JSON Lines and Parquet, and a prompt of text stays a string", async () => {
  const selection = { num_tasks: 2 };
  const { prompt } = await picturedSums().task(ID);
  expect(jsonLines(String(await bytesOf(exportTasks(picturedSums(), { selection }))))[0].prompt).toEqual(prompt);
  const parquet = await bytesOf(exportSolutions(picturedSums(), { selection, format: "parquet", chat: true }));
  const [row] = await parquetReadObjects({ file: new Uint8Array(parquet).buffer });
  expect(row.messages[0].content).toMatchObject(prompt[0].content);
  expect(jsonLines(String(await bytesOf(exportTasks(sums(), { selection }))))[0].prompt[0].content).toBeTypeOf(
    "string",
  );
});
