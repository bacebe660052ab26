import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { HostError } from "../../src/core/errors.js";
import { RunWriter } from "../../src/runs/writer.js";
import { scratchFolder } from "../support/cli.js";
import { rewardsIn, rolloutsIn, serveToy, toyEnvironment } from "./support.js";

test("a finished episode is on disk, with its calls, before its client hears the result", async () => {
  const out = scratchFolder();
  const session = await (await serveToy({ out })).open();
  await session.call("reach", { points: 4 });
  const [{ transcript, ...rollout }] = await rolloutsIn(out);
  expect(rollout).toMatchObject({ id: "toy.test.0", repeat: 0, reward: 1, completion: "4" });
  expect(transcript.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  await session.remove();
  expect(await rewardsIn(out)).toEqual([1]);
});

test.each([
  { why: "no submission is a 0", reads: ["/prompt", "/task_tools"], logged: [0] },
  { why: "so it is where the trainer already had the prompt", reads: [], logged: [0] },
  { why: "a look at the tools is no attempt", reads: ["/task_tools"], logged: [] },
])("$why", async ({ reads, logged }) => {
  const out = scratchFolder();
  const session = await (await serveToy({ out })).open();
  for (const path of reads) await session.send(path);
  await session.remove();
  expect(await rewardsIn(out)).toEqual(logged);
});

test("a harness that reads the prompt in one session and plays in another logs one episode a trial", async () => {
  const out = scratchFolder();
  const { open } = await serveToy({ out });
  const readers = await Promise.all([open(), open(), open()]);
  for (const reader of readers) await reader.send("/prompt");
  const [right, silent, onlyListed] = await Promise.all([open(), open(), open()]);
  await right.call("reach", { points: 4 });
  await onlyListed.send("/task_tools");
  for (const session of [right, silent, onlyListed, ...readers]) await session.remove();
  expect(await rewardsIn(out)).toEqual([1, 0, 0]);
});

test("finish gives the grade, and a client's own failure leaves its episode unscored", async () => {
  const out = scratchFolder();
  const { open } = await serveToy({ out });
  const [finished, failed] = [await open(), await open()];
  await finished.call("reach", { points: 1 });
  await failed.send("/task_tools");
  expect(await (await finished.send("/finish", {})).json()).toMatchObject({
    grade: { reward: 0.25, dense: 0.25 },
    completion: "1",
  });
  for (const session of [finished, failed]) await session.send("/delete", { error: "provider down" });
  expect(await rewardsIn(out)).toEqual([0.25, null]);
});

test("a restart adds to the run, unless its settings differ", async () => {
  const out = scratchFolder();
  for (const points of [1, 2]) {
    const { open, server } = await serveToy({ out });
    const session = await open();
    await session.call("reach", { points });
    await session.remove();
    await server.close();
  }
  expect(await rolloutsIn(out)).toMatchObject([
    { repeat: 0, reward: 0.25 },
    { repeat: 1, reward: 0.5 },
  ]);
  await expect(serveToy({ out, player: "another" })).rejects.toThrow("player differs");
});

test("several environments get a run each", async () => {
  const out = scratchFolder();
  await serveToy({ out, environments: ["a", "b"].map((name) => toyEnvironment(name).environment) });
  expect(["a", "b"].map((name) => existsSync(join(out, name, "run.json")))).toEqual([true, true]);
});

test("a full disk stops new episodes and loses none", async () => {
  const out = scratchFolder();
  const { open, send, server } = await serveToy({ out });
  const append = vi.spyOn(RunWriter.prototype, "append").mockImplementation(() => {
    throw new HostError("the disk is full");
  });
  onTestFinished(() => append.mockRestore());
  expect((await (await open()).call("reach", { points: 4 })).output.reward).toBe(4);
  expect(await (await send("/health")).json()).toEqual({ detail: "the disk is full" });
  expect((await open()).created.status).toBe(503);
  append.mockRestore();
  await server.close();
  expect(await rewardsIn(out)).toEqual([1]);
});

test("arguments nested too deeply to write are still an ordinary call", async () => {
  const out = scratchFolder();
  const { open, server } = await serveToy({ out });
  const { sid } = await open();
  const body = `{"name":"reach","input":{"points":4,"x":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`;
  await (await fetch(`${server.url}/call`, { method: "POST", body, headers: { "x-session-id": sid } })).text();
  expect(await rewardsIn(out)).toEqual([1]);
});
