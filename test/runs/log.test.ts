import { appendFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Played } from "../../src/runs/format.js";
import { isRunLive } from "../../src/runs/lock.js";
import { newCursor, RunReader } from "../../src/runs/reader.js";
import { RunWriter } from "../../src/runs/writer.js";
import { jsonLines, scratchFolder } from "../support/cli.js";

const description = { env: "toy", env_version: "1", source: "serve", player: "test", settings: {}, tasks: null };
const grade = { reward: 1, exact: true, parse_failed: false, reason: null, checks: {}, metrics: {} };
const SYSTEM = "rules ".repeat(2000);

const played = (id: string, changes: Partial<Played> = {}): Played => ({
  task: { id, labels: { family: "A" } },
  repeat: 0,
  transcript: [
    { role: "system", content: SYSTEM },
    { role: "assistant", content: "one\u2028two\rthree\u0085é" },
  ],
  result: { grade, completion: "answer" },
  startedAt: Date.now(),
  ...changes,
});
const failed = (id: string) => played(id, { result: { error: "HTTP 500" } });

async function writeRun(rollouts: Played[], options = {}) {
  const folder = scratchFolder();
  const writer = await RunWriter.create(folder, description, options);
  for (const rollout of rollouts) writer.append(rollout);
  writer.close();
  return { folder, log: join(folder, "rollouts.jsonl") };
}

async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function read(folder: string) {
  const warnings: string[] = [];
  const reader = await RunReader.open(folder);
  const entries = await collect(reader.rollouts((warning) => warnings.push(warning)));
  return { reader, entries, warnings, ids: entries.map(({ rollout }) => rollout.id) };
}

test("a rollout reads back whole, in a stream and by position, with the system prompt stored once", async () => {
  const long = played("b", { transcript: [{ role: "assistant", content: "é".repeat(1_500_000) }] });
  const { folder, log } = await writeRun([played("a"), long, played("c")]);
  const { reader, entries, warnings } = await read(folder);
  expect(entries.map(({ rollout }) => rollout.transcript)).toEqual(
    [played("a"), long, played("c")].map((p) => p.transcript),
  );
  expect(await reader.rolloutAt(entries[2])).toEqual(entries[2].rollout);
  expect(warnings).toEqual([]);
  expect(readFileSync(log, "utf8")).not.toContain("rules");
  expect(readdirSync(join(folder, "prompts"))).toHaveLength(1);
});

test("many different system prompts do not become many files", async () => {
  const prompts = Array.from({ length: 40 }, (_, index) => `rulebook ${index}`);
  const { folder } = await writeRun(
    prompts.map((content) => played(content, { transcript: [{ role: "system", content }] })),
  );
  expect((await read(folder)).entries.map(({ rollout }) => rollout.transcript[0].content)).toEqual(prompts);
  expect(readdirSync(join(folder, "prompts"))).toHaveLength(32);
});

test("the three outcomes stay apart", async () => {
  const unreadable = { grade: { ...grade, reward: 0, exact: false, parse_failed: true }, completion: "?" };
  const { folder } = await writeRun([
    played("a"),
    played("b", { result: unreadable }),
    played("c", { truncation: "max_turns" }),
    failed("d"),
  ]);
  expect((await read(folder)).entries.map(({ rollout }) => [rollout.outcome, rollout.reward])).toEqual([
    ["scored", 1],
    ["model_fault", 0],
    ["model_fault", 1],
    ["unscored", null],
  ]);
});

test("a rollout that was played again counts once", async () => {
  const { folder } = await writeRun([failed("a"), played("a"), played("a"), failed("a"), failed("b"), failed("b")]);
  const { entries } = await read(folder);
  expect(entries.map(({ rollout }) => [rollout.id, rollout.reward])).toEqual([
    ["a", 1],
    ["b", null],
  ]);
});

test("torn and damaged lines cost only themselves, with a warning", async () => {
  const { folder, log } = await writeRun([played("a")]);
  appendFileSync(log, '{"id":"b"}\n{"id":"c","rep');
  const { ids, warnings } = await read(folder);
  expect(ids).toEqual(["a"]);
  expect(warnings).toEqual([expect.stringMatching(/line 2 .*repeat: is required/), expect.stringMatching(/cut short/)]);
});

test("a log saved with a BOM, CRLF, blank lines and no last line feed reads and continues like a clean one", async () => {
  const { folder, log } = await writeRun([played("a"), played("b")]);
  writeFileSync(log, `\ufeff${readFileSync(log, "utf8").trimEnd().replaceAll("\n", "\r\n\r\n")}`);
  expect(await read(folder)).toMatchObject({ ids: ["a", "b"], warnings: [] });
  const writer = await RunWriter.reopen(await RunReader.open(folder));
  writer.append(played("c"));
  writer.close();
  expect(await read(folder)).toMatchObject({ ids: ["a", "b", "c"], warnings: [] });
});

test("a follower gets each new line once, and starts again when a resume replaces the log", async () => {
  const folder = scratchFolder();
  const writer = await RunWriter.create(folder, description);
  const reader = await RunReader.open(folder);
  const cursor = newCursor();
  const events: string[] = [];
  const poll = async () => {
    const options = { onRestart: () => events.push("restart"), onWarning: (text) => events.push(text) };
    for await (const { rollout } of reader.follow(cursor, options)) events.push(rollout.id);
  };
  writer.append(failed("a"));
  await poll();
  writer.append(played("b"));
  appendFileSync(join(folder, "rollouts.jsonl"), '{"id":"half');
  await poll();
  expect(isRunLive(folder)).toBe(true);
  writer.close();
  expect(isRunLive(folder)).toBe(false);

  const resumed = await RunWriter.reopen(reader, { redoUnscored: true });
  resumed.append(played("a"));
  resumed.close();
  await poll();
  expect(events).toEqual(["a", "b", "restart", "b", "a"]);
  expect(readFileSync(join(folder, "set-aside.jsonl"), "utf8")).toMatch(/HTTP 500.*\n\{"id":"half\n$/s);
});

test("one writer at a time, here or on another machine, and never over an earlier run", async () => {
  const folder = scratchFolder();
  const writer = await RunWriter.create(folder, description);
  const reader = await RunReader.open(folder);
  await expect(RunWriter.reopen(reader)).rejects.toThrow(`in use by another ledgergym (process ${process.pid}`);
  writer.append(played("a"));
  writer.close();
  await expect(RunWriter.create(folder, description)).rejects.toThrow("already holds a run");

  const lock = join(folder, "run.lock");
  writeFileSync(lock, "process 7 on another-machine\n");
  await expect(RunWriter.reopen(reader)).rejects.toThrow("another-machine");
  utimesSync(lock, 0, 0);
  (await RunWriter.reopen(reader)).close();
});

test("another program's run.json is not overwritten", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "run.json"), "theirs");
  await expect(RunWriter.create(folder, description)).rejects.toThrow("already has a file named run.json");
  expect(readFileSync(join(folder, "run.json"), "utf8")).toBe("theirs");
});

test("workspaces are kept beside the log, and secrets are struck out", async () => {
  const result = { grade, completion: "my key is sk-0123456789", workspace: Uint8Array.of(1, 2, 3) };
  const { folder, log } = await writeRun([played("a:b", { result })], { secrets: ["sk-0123456789"] });
  const [line] = jsonLines(readFileSync(log, "utf8"));
  expect(line.completion).toBe("my key is [redacted]");
  expect([...readFileSync(join(folder, line.workspace))]).toEqual([1, 2, 3]);
});

test("a newer format, and a folder that is no run, are refused by name", async () => {
  const folder = scratchFolder();
  await expect(RunReader.open(folder)).rejects.toThrow("has no run.json");
  writeFileSync(join(folder, "run.json"), '{"format_version": 99}');
  await expect(RunReader.open(folder)).rejects.toThrow("run format 99 is newer");
});
