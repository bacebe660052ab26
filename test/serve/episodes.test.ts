import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { resultEvents } from "../../src/serve/sse.js";
import { scratchFolder } from "../support/cli.js";
import { parseEvents, resultOf, rolloutsIn, SEALED_FACTOR, serveToy } from "./support.js";

const patiently = { timeout: 60_000 };

test("an episode runs from prompt to result, with every null present", async () => {
  const { open, seen } = await serveToy();
  const session = await open({ task_spec: { id: "toy.test.1" }, toolset_name: "codex", secrets: { a: "b" } });
  const block = (text) => ({ type: "text", text, detail: null });
  expect(await (await session.send("/prompt")).json()).toEqual([block("Rules."), block("Do toy.test.1.")]);
  expect((await (await session.send("/messages")).json()).map(({ role }) => role)).toEqual(["system", "user"]);
  expect(await session.call("unknown")).toEqual({
    ok: true,
    output: {
      blocks: [block("unknown")],
      metadata: { score: 0, dense: 0, is_error: true },
      reward: null,
      finished: false,
    },
  });
  expect((await session.send("/create", { split: "test", index: 0 })).status).toBe(400);
  expect([(await session.remove()).status, (await session.remove()).status, seen.open]).toEqual([200, 200, 0]);
  expect((await session.send("/ping", {})).status).toBe(404);
  expect((await session.send("/call", { name: "reach" })).status).toBe(410);
  expect((await session.send("/call", { name: "reach" }, { "x-ledgergym-replica": "1" })).status).toBe(404);
});

test.each([
  [{ task_spec: { id: "../../etc" } }, 400],
  [{ task_spec: { id: 3 } }, 422],
  [{ task_spec: { id: "toy.test.0" }, split: "test", index: 0 }, 422],
  [{ split: "test" }, 422],
  [{ env_name: "other", split: "test", index: 0 }, 404],
])("create refuses %j and keeps no place for it", async (body, status) => {
  const { open } = await serveToy({ maxEpisodes: 1 });
  expect((await open(body)).created.status).toBe(status);
  expect((await open()).created.status).toBe(200);
});

test.each([
  ["delta", [null, 3, null, -1, 2, null]],
  ["score", [0, 0.75, 0.75, 0.5, 1, 1]],
  ["sealed", [0, 0.75, 0.75, 0.5, 1, 1].map((score) => score * SEALED_FACTOR)],
])("--reward %s pays as it should, and nothing moves it after the finish", async (reward, expected) => {
  const { open, seen } = await serveToy({ reward });
  const session = await open();
  const outputs = [];
  for (const points of [undefined, 3, undefined, 2, 4, 0]) {
    outputs.push((await session.call(points === undefined ? "look" : "reach", { points })).output);
  }
  expect(outputs.map(({ reward }) => reward)).toEqual(expected);
  expect(outputs.map(({ metadata }) => metadata.score)).toEqual([0, 0.75, 0.75, 0.5, 1, 1]);
  expect(JSON.stringify(outputs.map(({ blocks, metadata }) => [blocks, metadata]))).not.toMatch(/7319|sealed/);
  expect([seen.calls.length, seen.open, outputs.at(-1).finished]).toEqual([5, 0, true]);
});

test("any text survives chunking, in short ASCII lines", () => {
  const piece = fc.constantFrom(" ", "\n", "\\", '"', "😀", "\u2028", "\u00a0", "\u0085", "\ud800", "a");
  const runs = fc.array(fc.tuple(piece, fc.nat(5000)), { maxLength: 6 });
  const property = fc.property(runs, (parts) => {
    const text = parts.map(([character, count]) => character.repeat(count)).join("");
    const stream = resultEvents({ text });
    expect(resultOf(stream)).toEqual({ text });
    expect(parseEvents(stream).every(({ data }) => /^[ -~]{1,4096}$/.test(data))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("a slow call keeps its stream alive, holds up the next, and is not run again on reconnecting", async () => {
  const { open, seen, gate } = await serveToy({ keepAliveSeconds: 0.01 });
  const session = await open();
  let stream = "";
  for await (const chunk of (await session.send("/call", { name: "wait" })).body) {
    stream += Buffer.from(chunk);
    if (stream.includes("\n: keep-alive")) break;
  }
  const again = { name: "wait", task_id: parseEvents(stream)[0].data };
  const rejoined = await session.send("/call", again);
  const next = await session.send("/call", { name: "next" });
  expect(seen.calls).toEqual(["wait"]);
  gate.release();
  expect(resultOf(await rejoined.text()).output.blocks[0].text).toBe("wait");
  await next.text();
  expect(resultOf(await (await session.send("/call", again)).text()).ok).toBe(true);
  expect(resultOf(await (await (await open()).send("/call", again)).text()).fault).toContain("no recent call");
  expect(seen.calls).toEqual(["wait", "next"]);
});

test("a call sent twice with one Idempotency-Key runs once and pays the same", async () => {
  const { open, seen } = await serveToy();
  const session = await open();
  const send = async () => (await session.call("reach", { points: 4 }, { "idempotency-key": "k" })).output.reward;
  expect([await send(), await send(), seen.calls]).toEqual([4, 4, ["reach"]]);
});

test("a fault of ours is an error event and an unscored episode, never a reward", async () => {
  const out = scratchFolder();
  const { open, seen } = await serveToy({ out, reward: "score" });
  const session = await open();
  await session.call("reach", { points: 2 });
  const fault = "the environment failed: the grader broke";
  expect(await session.call("break")).toEqual({ fault });
  expect(await session.call("reach", { points: 4 })).toEqual({ fault });
  expect((await session.send("/finish", {})).status).toBe(500);
  expect(await rolloutsIn(out)).toMatchObject([{ outcome: "unscored", reward: null }]);
  expect(seen.open).toBe(0);
});

test("a silent client is reaped unscored, but not during a call", async () => {
  const out = scratchFolder();
  const { open, seen, gate } = await serveToy({ out, idleSeconds: 1 });
  const working = await open();
  const slow = await working.send("/call", { name: "wait" });
  const silent = await open();
  await vi.waitFor(() => expect(seen.open).toBe(1), patiently);
  expect((await silent.send("/ping", {})).status).toBe(404);
  expect((await working.send("/ping", {})).status).toBe(200);
  expect(await rolloutsIn(out)).toMatchObject([{ reward: null, error: expect.stringContaining("silent") }]);
  gate.release();
  expect(resultOf(await slow.text()).ok).toBe(true);
});

test("closing refuses new episodes, lets a running call end, and leaves the cut-off episode unscored", async () => {
  const out = scratchFolder();
  const { open, send, server, seen, gate } = await serveToy({ out });
  const slow = await (await open()).send("/call", { name: "wait" });
  const closed = server.close();
  expect([(await send("/health")).status, (await open()).created.status]).toEqual([503, 503]);
  gate.release();
  expect(resultOf(await slow.text()).ok).toBe(true);
  await closed;
  expect(await rolloutsIn(out)).toMatchObject([{ reward: null, error: "the server shut down" }]);
  expect(seen.open).toBe(0);
});

test("an episode that ends during the drain is scored", async () => {
  const out = scratchFolder();
  const { open, server } = await serveToy({ out, drainSeconds: 600 });
  const session = await open();
  const closed = server.close();
  await session.call("reach", { points: 4 });
  await closed;
  expect(await rolloutsIn(out)).toMatchObject([{ reward: 1 }]);
});

test("a batch that is being graded outlasts the drain", async () => {
  const { ask, server, environment } = await serveToy();
  const grade = environment.grade;
  environment.grade = async (id, completion) => {
    void server.close();
    await vi.waitFor(() => expect(ask("/health")).rejects.toThrow(), patiently);
    return grade(id, completion);
  };
  expect((await ask("/grade", { rows: [{ id: "toy.test.0", completion: "4" }] })).rows[0].reward).toBe(1);
});
