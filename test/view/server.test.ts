import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { startViewer } from "../../src/view/server.js";
import { scratchFolder } from "../support/cli.js";
import { gradedFile, logOf, playRun } from "../support/saved-runs.js";

async function view(folder: string) {
  const viewer = await startViewer({ folders: [folder] });
  onTestFinished(viewer.close);
  const ask = async (path: string) => (await fetch(`${viewer.url}api/${path}`)).json();
  const until = (path: string, expected: object) =>
    vi.waitFor(async () => expect(await ask(path)).toMatchObject(expected), { timeout: 60_000 });
  return { url: viewer.url, ask, until };
}

test("follows a run as it appears, grows, is torn and is replaced", async () => {
  const root = scratchFolder();
  const { until } = await view(root);
  await until("runs", { runs: [] });

  const run = await playRun(join(root, "sweep", "a"), "oracle", { num_tasks: 3 });
  await until("runs", { runs: [{ status: { name: "sweep/a" }, summary: { scored: 3, exact_rate: 1 } }] });

  const [line] = readFileSync(logOf(run), "utf8").split("\n");
  appendFileSync(logOf(run), `${line}\n${line.replace('"repeat":0', '"repeat":1')}\n${line.slice(0, 50)}`);
  const warnings = [expect.stringContaining("cut short")];
  await until("runs", { runs: [{ status: { warnings }, summary: { scored: 4 } }] });

  rmSync(run, { recursive: true });
  await playRun(run, "idle", { num_tasks: 2 });
  await until("runs", { runs: [{ status: { warnings: [] }, summary: { player: "policy:idle", scored: 2 } }] });
});

test("diagnoses a run, filters by what it finds, and steps through the matches", async () => {
  const root = scratchFolder();
  await playRun(join(root, "buggy"), "bug:utc-date", { num_tasks: 60 });
  const { ask, until } = await view(root);
  await until("overview?run=buggy", { status: { loading: false, undiagnosed: 0 } });

  const failed = await ask("rollouts?run=buggy&verdict=failed");
  expect((await ask("rollouts?run=buggy&rule=R2")).rows).toEqual(failed.rows);
  expect((await ask("rollouts?run=buggy&page=2")).rows).toHaveLength(10);

  const [first, second] = failed.rows;
  const { position, next, text } = await ask(`rollout?run=buggy&verdict=failed&id=${first.id}`);
  expect([position, next.id]).toEqual([1, second.id]);
  expect(text.explanation.fields.some(({ answer, key }) => answer !== key)).toBe(true);
});

test("a folder that it cannot read is a warning beside the others", async () => {
  const root = scratchFolder();
  await playRun(join(root, "good"), "idle", { num_tasks: 1 });
  writeFileSync(
    join(await playRun(join(root, "newer"), "idle", { num_tasks: 1 }), "run.json"),
    '{"format_version":99}',
  );
  const { until } = await view(root);
  await until("runs", { runs: [{ status: { name: "good" } }], warnings: [expect.stringContaining("format 99")] });
});

test("shows verifiers traces as a run", async () => {
  const { until } = await view(packageFile("test/serve/verifiers-run"));
  await until("runs", { runs: [{ summary: { scored: 3, unscored: 1 } }], warnings: [] });
});

test("shows the output of grade, with its floor and its keys", async () => {
  const file = await gradedFile("bug:utc-date", { levels: [4], num_tasks: 6 });
  const { ask, until } = await view(file);
  await until("overview?run=graded.jsonl", { analysis: { scored: 6, undiagnosed: 0, floor: { tasks: 6 } } });
  const [{ id }] = (await ask("rollouts?run=graded.jsonl")).rows;
  const { text } = await ask(`rollout?run=graded.jsonl&id=${id}`);
  expect(text.transcript.map(({ role }) => role)).toEqual(["system", "user", "assistant"]);
  expect(text.explanation.fields).not.toEqual([]);
});

test("a run that only approves gets no diagnosis on any page, and a link finds it under a longer name", async () => {
  const root = scratchFolder();
  await playRun(join(root, "sweep", "lazy"), "approve", { families: ["B"], num_tasks: 20 });
  const { ask, until } = await view(root);
  await until("overview?run=lazy", { analysis: { lookalikes: [{ policy: "approve" }], undiagnosed: 0 } });
  const { rows, choices } = await ask("rollouts?run=sweep/lazy&verdict=failed");
  expect(choices.mistake).toEqual([]);
  const { text } = await ask(`rollout?run=sweep/lazy&id=${rows[0].id}`);
  expect(text.explanation).toMatchObject({ summary: "looks like the cheap policy approve", mistakes: [] });
});

test("answers only its own page, on loopback", async () => {
  const { url, ask } = await view(scratchFolder());
  const respond = async (path: string, headers = {}) => (await once(get(url + path, { headers }), "response"))[0];
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await respond("")).headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'sha256-/);
  expect((await respond("api/runs", { host: "localhost:9000" })).statusCode).toBe(200);
  expect((await respond("api/runs", { host: "localhost.example.test" })).statusCode).toBe(403);
  expect((await respond("api/runs", { "sec-fetch-site": "cross-site" })).statusCode).toBe(403);
  expect(await ask("overview?run=../elsewhere")).toEqual({ error: 'there is no run named "../elsewhere" here' });
});
