import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { orsClient, resultOf, rewardsIn, serveToy } from "../../test/serve/support.js";
import { scratchFolder } from "../../test/support/cli.js";
import { serveForTest, workplace } from "../clients/workplace.js";

const KEY = "a-key-for-the-replicas";
/** Enough that no replica goes without, short of a one in a billion chance. */
const EPISODES = 90;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function start(program: string, args: string[], options = {}) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"], ...options });
  const ended = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  return child;
}

/** The shipped configuration, with only its ports changed. */
async function startNginx(replicas: string[]) {
  const prefix = scratchFolder();
  // Started as root, nginx gives its workers another user.
  chmodSync(prefix, 0o755);
  const url = `http://127.0.0.1:${await freePort()}`;
  const hosts = [url, ...replicas].map((address) => new URL(address).host);
  const shipped = readFileSync(packageFile("deploy/nginx.conf"), "utf8");
  writeFileSync(
    join(prefix, "nginx.conf"),
    shipped.replace(/127\.0\.0\.1:808(\d)/g, (_, digit) => hosts[digit]),
  );
  start("nginx", ["-p", prefix, "-c", join(prefix, "nginx.conf")]);
  await vi.waitFor(() => fetch(`${url}/health`), { timeout: 30_000 });
  return url;
}

async function startCluster(...flags: string[]) {
  const startReplica = async (out: string, ...more: string[]) => {
    const args = ["proration-bench", "-n", "5", "--out", out, ...flags, ...more];
    return { out, ...(await serveForTest(args, { LEDGERGYM_API_KEY: KEY })) };
  };
  const replicas = await Promise.all([1, 2, 3].map(() => startReplica(scratchFolder())));
  const url = await startNginx(replicas.map(({ url }) => url));
  const { folder, env, run } = await workplace("openreward", { OPENREWARD_API_KEY: KEY }, url);
  await run("ledgergym solve proration-bench -n 5 > solved.jsonl");
  const trainer = start("python", [packageFile("integration/replicas/trainer.py")], { cwd: folder, env });
  const replies = createInterface(trainer.stdout)[Symbol.asyncIterator]();
  const order = async (line: string) => {
    trainer.stdin.write(`${line}\n`);
    return JSON.parse((await replies.next()).value);
  };
  return { url, replicas, order, startReplica };
}

const holds = async (replica: { url: string }, sid: string) =>
  (await orsClient(replica.url).send("/ping", {}, { "x-session-id": sid, "x-api-key": KEY })).ok;

test("a lost replica fails its own episodes without a reward, and neither its loss nor its return any other", async () => {
  const { url, replicas, order, startReplica } = await startCluster();
  const [lost, ...others] = replicas;
  expect((await fetch(`${url}/splits`)).status).toBe(401);

  const sids: string[] = await order(`open ${EPISODES}`);
  const doomed = await Promise.all(sids.map((sid) => holds(lost, sid)));
  expect(doomed).toContain(true);
  await lost.stop("SIGKILL");
  expect(await order("submit")).toEqual(doomed.map((isDoomed) => (isDoomed ? "SessionTerminatedError" : 1)));

  await order(`open ${EPISODES}`);
  await startReplica(lost.out, "--port", new URL(lost.url).port);
  expect(await order("submit")).toEqual(Array(EPISODES).fill(1));

  const logged = await Promise.all(others.map(({ out }) => rewardsIn(out)));
  expect(logged.map((rewards) => rewards.length > 0)).toEqual([true, true]);
  expect(logged.flat()).toEqual(Array(2 * EPISODES - doomed.filter(Boolean).length).fill(1));
  expect(await rewardsIn(lost.out)).toEqual([]);
});

test("a draining replica keeps its episodes and passes new ones on", async () => {
  const { replicas, order } = await startCluster("--drain-seconds", "600");
  await order(`open ${EPISODES}`);
  const drained = replicas[0].stop();
  await vi.waitFor(async () => expect((await fetch(`${replicas[0].url}/health`)).status).toBe(503), 30_000);
  await order(`open ${EPISODES}`);
  expect(await order("submit")).toEqual(Array(2 * EPISODES).fill(1));
  await drained;
  expect((await rewardsIn(replicas[0].out)).length).toBeGreaterThan(0);
});

test("a full replica passes new episodes on", async () => {
  const { order } = await startCluster("--max-episodes", String(EPISODES / 3));
  await order(`open ${EPISODES}`);
  expect(await order("submit")).toEqual(Array(EPISODES).fill(1));
});

test("events pass through while the call is still running", async () => {
  const replicas = await Promise.all([1, 2, 3].map(() => serveToy({ keepAliveSeconds: 0.05 })));
  const session = await orsClient(await startNginx(replicas.map(({ server }) => server.url))).open();
  let stream = "";
  for await (const chunk of (await session.send("/call", { name: "wait" })).body) {
    stream += Buffer.from(chunk);
    if (stream.includes(": keep-alive")) for (const { gate } of replicas) gate.release();
  }
  expect(resultOf(stream).ok).toBe(true);
  expect(replicas.flatMap(({ seen }) => seen.calls)).toEqual(["wait"]);
});
