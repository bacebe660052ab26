/** What stays reachable, counted after a full collection. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { RunReader } from "../../src/runs/reader.js";
import { scratchFolder } from "../support/cli.js";
import { serveToy, toyWhere } from "./support.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const MB = 1_000_000;

async function heapUsed() {
  await nextTurn();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

test("an episode that is finished and never deleted lets go of its task's data, and still answers", async () => {
  const corpora: WeakRef<object>[] = [];
  const environment = toyWhere(() => {
    const corpus = {};
    corpora.push(new WeakRef(corpus));
    return { corpus } as object;
  });
  const session = await (await serveToy({ environments: [environment] })).open();
  await session.call("reach", { points: 1 });
  await session.send("/finish", {});
  await heapUsed();
  expect(corpora.map((corpus) => corpus.deref())).toEqual([undefined]);
  expect((await (await session.send("/finish", {})).json()).grade.reward).toBe(0.25);
});

test("the oldest of them go when their answers together are large", async () => {
  const completion = "x".repeat(12 * MB);
  const environment = toyWhere(({ finish }) => ({ finish: async () => ({ ...(await finish()), completion }) }));
  const { open } = await serveToy({ environments: [environment] });
  const sessions = await Promise.all([open(), open(), open()]);
  for (const session of sessions) await session.call("reach", { points: 4 });
  const pings = await Promise.all(sessions.map(({ send }) => send("/ping", {})));
  expect(pings.map(({ status }) => status)).toEqual([404, 200, 200]);
});

test("a log of unscored episodes is read one at a time", async () => {
  const out = scratchFolder();
  const { open } = await serveToy({ out });
  for (let count = 0; count < 20; count++) {
    const session = await open();
    await session.call("x", { unread: "x".repeat(MB) });
    await session.send("/delete", { error: "no credit" });
  }
  const before = await heapUsed();
  const rollouts = (await RunReader.open(out)).rollouts();
  expect((await rollouts.next()).value.rollout.outcome).toBe("unscored");
  expect((await heapUsed()) - before).toBeLessThan(10 * MB);
  await rollouts.return(undefined);
});
