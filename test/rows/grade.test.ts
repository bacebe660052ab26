import { once } from "node:events";
import { expect, test } from "vitest";
import { loadEnvironment } from "../../src/environments/registry.js";
import { gradeRow } from "../../src/rows/grade.js";
import { jsonLines, runCli, startCli } from "../support/cli.js";

const environment = await loadEnvironment("proration-bench");
const id = environment.select().idAt(0);
const completion = await environment.solve(id);
const right = JSON.stringify({ id, completion });

test("a trainer's list of messages is graded by its last reply", async () => {
  const messages = [
    { role: "assistant", content: "Let me think." },
    { role: "assistant", content: completion },
  ];
  expect(await gradeRow(environment, { id, completion: messages })).toMatchObject({ reward: 1, exact: true });
});

test("a message's content may be a list of text parts", async () => {
  const content = [completion.slice(0, -20), completion.slice(-20)].map((text) => ({ type: "text", text }));
  expect(await gradeRow(environment, { id, completion: [{ role: "assistant", content }] })).toMatchObject({
    reward: 1,
  });
});

test("a fault of the grader is never a score", async () => {
  const broken = { ...environment, grade: () => Promise.reject(new Error("the oracles disagree")) };
  expect(await gradeRow(broken, { id, completion })).toMatchObject({
    id,
    reward: null,
    exact: null,
    error: "grader",
    reason: "the grader failed: the oracles disagree",
  });
});

test("bad rows keep their places with null rewards, and an unreadable reply scores 0", async () => {
  const rows = [{ id }, { id: "nonsense", completion }, { id, completion: null }, { id, completion: "no idea" }];
  const input = [right, "{oops", ...rows.map((row) => JSON.stringify(row)), right].join("\r\n");
  const { code, stdout, stderr } = await runCli(["grade", "proration-bench", "-"], { input });
  expect(jsonLines(stdout).map(({ reward, parse_failed }) => [reward, parse_failed])).toEqual([
    [1, false],
    [null, null],
    [null, null],
    [null, null],
    [null, null],
    [0, true],
    [1, false],
  ]);
  expect(stderr).toContain("standard input, line 2: not valid JSON");
  expect(stderr).toContain("line 3: completion: ");
  expect(stderr).toContain("line 4: id: ");
  expect(code).toBe(2);
});

test("each row is answered before the input ends, so that grade can run beside a trainer", async () => {
  const { child, output, ended } = startCli(["grade", "proration-bench", "-"]);
  child.stdin.write(`${right}\n`);
  await once(child.stdout, "data");
  expect(jsonLines(output.stdout)).toMatchObject([{ id, reward: 1 }]);
  child.stdin.end();
  expect((await ended).code).toBe(0);
});

test("a missing file is named, with no stack trace", async () => {
  const { code, stderr } = await runCli(["grade", "proration-bench", "absent.jsonl"]);
  expect(stderr).toMatch(/^error: cannot read absent.jsonl: [^\n]*\n$/);
  expect(code).toBe(2);
});
