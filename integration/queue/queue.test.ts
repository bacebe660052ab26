import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { Queue } from "bullmq";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { leaseKey, QUEUE_NAME, QUEUE_PREFIX, unpackAttempt } from "../../src/runs/queue/protocol.js";
import { work } from "../../src/runs/queue/worker.js";
import { endpointFor, logOf } from "../../test/runs/toys.js";
import { runCli, scratchFolder, startCli } from "../../test/support/cli.js";
import { playPolicy } from "../../test/support/scripted-endpoint.js";
import { linesIn, PASSWORD, startRedis, startWorker, until } from "./cluster.js";

const SHORT_TAX = ["tax1040", "--variant", "fresh", "--chapters", "1"];
const ORACLE = ["eval", "proration-bench", "--policy", "oracle", "-n", "5", "--json"];
const proration = await loadEnvironment("proration-bench");
const tax1040 = await loadEnvironment("tax1040");

const keysOf = (folder: string) => logOf(folder).map(({ id, repeat }) => `${id}/${repeat}`);
const jobsLeft = async (redis) => (await redis.client().keys("*")).filter((key) => /[0-9a-f]{8}-/.test(key));

test.each([
  { args: ["proration-bench", "--policy", "idle", "-n", "300", "-r", "2"] },
  { args: [...SHORT_TAX, "--policy", "copy-boxes", "-n", "2"] },
  { args: ["tax-return", "--variant", "scan", "--levels", "1", "--policy", "copy-boxes", "-n", "2"] },
  { args: ["billing-migration", "--levels", "2", "--policy", "half", "-n", "1", "-r", "2"] },
])("the queue writes the same run as one machine: $args", async ({ args }) => {
  const redis = await startRedis();
  await startWorker(redis.url);
  const contents = async (...more: string[]) => {
    const folder = scratchFolder();
    expect(await runCli(["eval", ...args, "--out", folder, ...more])).toMatchObject({ code: 0 });
    const { run_id, created_at, ...manifest } = JSON.parse(readFileSync(join(folder, "run.json"), "utf8"));
    for (const { workspace } of logOf(folder).filter((rollout) => rollout.workspace)) {
      expect(gunzipSync(readFileSync(join(folder, workspace))).includes("def solve")).toBe(true);
    }
    const rollouts = logOf(folder).map(({ started_at, duration_ms, ...rest }) => JSON.stringify(rest));
    return { manifest, rollouts: rollouts.sort(), files: readdirSync(folder, { recursive: true }).sort() };
  };
  expect(await contents("--queue", redis.url)).toEqual(await contents());
  expect(await jobsLeft(redis)).toEqual([]);
});

test.each([{ persistent: false }, { persistent: true }])(
  "killing a worker mid-episode, Redis (persistent: $persistent) and the coordinator loses nothing and counts nothing twice",
  async ({ persistent }) => {
    const redis = await startRedis({ persistent });
    const policy = await playPolicy(tax1040, "memorize", { variants: ["fresh"], chapters: [1], num_tasks: 1 });
    // Each episode waits between writing its engine and running it, until the test lets it through.
    const held: { worker: string; release: () => void }[] = [];
    let holding = true;
    const endpoint = await endpointFor(async (request) => {
      const worker = String(request.headers.authorization);
      if (holding && request.turn === 1) await new Promise<void>((release) => held.push({ worker, release }));
      return policy(request);
    });
    const releaseAll = () => held.splice(0).map(({ release }) => release());
    const workers = await Promise.all(
      [0, 1, 2].map((name) => startWorker(redis.url, ["--concurrency", "1"], { OPENAI_API_KEY: `worker-${name}` })),
    );
    const folder = scratchFolder();
    const model = ["--model", "scripted", "--base-url", endpoint.url];
    const tasks = [...SHORT_TAX, "-n", "1", "-r", "12"];
    const first = startCli(["eval", ...tasks, ...model, "--out", folder, "--queue", redis.url]);

    await until(() => held.length === 3);
    expect(held.map(({ worker }) => worker)).toContain("Bearer worker-0");
    workers[0].child.kill("SIGKILL");
    releaseAll();
    await until(() => linesIn(folder) === 2 && held.length === 2);

    await redis.kill();
    await until(() => first.output.stderr.includes("lost the queue"));
    releaseAll();
    await redis.revive();
    await until(() => held.length === 2);
    releaseAll();
    await until(() => linesIn(folder) >= 4 && held.length === 2);

    first.child.kill("SIGKILL");
    await first.ended;
    const before = logOf(folder);
    expect(before.length).toBeLessThan(12);
    holding = false;
    releaseAll();
    const { code, stdout } = await runCli(["eval", "--resume", folder, "--queue", redis.url, "--json"]);

    expect(JSON.parse(stdout)).toMatchObject({ scored: 12, unscored: 0, missing: 0, mean_reward: 1 });
    expect([code, keysOf(folder).length, new Set(keysOf(folder)).size]).toEqual([0, 12, 12]);
    expect(logOf(folder).slice(0, before.length)).toEqual(before);
  },
);

test("a dead worker's rollout goes to another; a worker told to stop hands its own back", async () => {
  const redis = await startRedis();
  const policy = await playPolicy(proration, "oracle", { num_tasks: 1 });
  const endpoint = await endpointFor((request) => (request.index < 2 ? { breakOff: "hang" } : policy(request)));
  const model = ["--model", "scripted", "--base-url", endpoint.url];
  const run = startCli(["eval", "proration-bench", "-n", "1", ...model, "--json", "--queue", redis.url]);
  await until(() => run.output.stderr.includes("waiting for: ledgergym worker"));
  for (const [index, signal] of (["SIGKILL", "SIGTERM"] as const).entries()) {
    const worker = await startWorker(redis.url);
    await until(() => endpoint.requests.length > index);
    worker.child.kill(signal);
    expect((await worker.ended).code).toBe(signal === "SIGTERM" ? 0 : null);
  }
  await startWorker(redis.url);
  expect(JSON.parse((await run.ended).stdout)).toMatchObject({ scored: 1, exact_rate: 1 });
  expect(endpoint.requests).toHaveLength(3);
});

test("after Ctrl-C nothing new starts, and what workers went on to finish is not played again", async () => {
  const redis = await startRedis();
  const policy = await playPolicy(proration, "oracle", { num_tasks: 6 });
  const folder = scratchFolder();
  const endpoint = await endpointFor(async (request) => {
    if (request.index === 2) run.child.kill("SIGINT");
    if (request.index === 2) await run.ended;
    return policy(request);
  });
  await startWorker(redis.url, ["--concurrency", "1"]);
  const model = ["--model", "scripted", "--base-url", endpoint.url];
  const run = startCli(["eval", "proration-bench", "-n", "6", ...model, "--out", folder, "--queue", redis.url]);
  expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("--resume") });
  expect(await redis.client().llen(`${QUEUE_PREFIX}:${QUEUE_NAME}:wait`)).toBe(0);

  expect((await runCli(["eval", "--resume", folder, "--queue", redis.url])).code).toBe(0);
  expect([new Set(keysOf(folder)).size, endpoint.requests.length]).toEqual([6, 6]);
});

test("no key, password or hidden seed passes through Redis or reaches the folder", async () => {
  const redis = await startRedis();
  const env = { MY_KEY: "sk-secret-0123456789", PRORATION_HIDDEN_SEED: "secret-hidden-seed-0123456789" };
  const endpoint = await endpointFor(({ headers }) => `You sent ${headers.authorization}`);
  const client = redis.client();
  await client.ping();
  const monitor = await client.monitor();
  onTestFinished(() => monitor.disconnect());
  const seen: string[] = [];
  monitor.on("monitor", (_, args: string[]) => {
    if (args[0].toLowerCase() === "auth") return;
    seen.push(...args.map((arg) => (arg.startsWith('"H4sI') ? JSON.stringify(unpackAttempt(JSON.parse(arg))) : arg)));
  });
  await startWorker(redis.url, [], env);
  const folder = scratchFolder();
  const model = ["--model", "m", "--base-url", `${endpoint.url}?token=secret-in-query`, "--api-key-var", "MY_KEY"];
  const args = ["eval", "proration-bench", "--split", "hidden", "-n", "2", ...model, "--out", folder];
  const { code, stdout, stderr } = await runCli([...args, "--queue", redis.url], { env });

  expect([code, endpoint.requests[0].headers.authorization]).toEqual([0, `Bearer ${env.MY_KEY}`]);
  expect(seen.join()).toContain("You sent Bearer [redacted]");
  const written = ["run.json", "rollouts.jsonl"].map((name) => readFileSync(join(folder, name), "utf8"));
  const everything = [...seen, ...written, stdout, stderr].join();
  for (const secret of [...Object.values(env), PASSWORD, "secret-in-query"]) expect(everything).not.toContain(secret);
});

test("workers with another corpus or rules version are refused, and a fit one finishes the run", async () => {
  const redis = await startRedis();
  const run = startCli([...ORACLE, "--queue", redis.url]);

  const install = scratchFolder();
  for (const part of ["assets", "bin", "dist", "package.json"]) {
    cpSync(packageFile(part), join(install, part), { recursive: true });
  }
  symlinkSync(packageFile("node_modules"), join(install, "node_modules"));
  const manifest = readdirSync(join(install, "assets/tax1040"), { recursive: true }).find((name) =>
    /manifest/.test(name),
  );
  appendFileSync(join(install, "assets/tax1040", manifest), "\n");
  const altered = spawn(process.execPath, [join(install, "bin/ledgergym.js"), "worker", "--queue", redis.url]);
  onTestFinished(() => void altered.kill("SIGKILL"));
  const [said, [code]] = await Promise.all([text(altered.stderr), once(altered, "exit")]);
  expect([code, said]).toEqual([2, expect.stringMatching(/refused: the run has corpus/)]);

  const older = async () => ({ ...proration, version: "v0" });
  const signal = new AbortController().signal;
  await expect(work({ queue: redis.url, concurrency: 4, loadEnvironment: older, signal })).rejects.toThrow(
    /refused: the run has proration-bench rules version .* this worker has v0/,
  );
  await until(() => /corpus.*rules version/s.test(run.output.stderr));

  await startWorker(redis.url);
  expect(JSON.parse((await run.ended).stdout)).toMatchObject({ scored: 5, unscored: 0, exact_rate: 1 });
});

test("a worker's crash on a rollout leaves that unscored, and resuming without the queue finishes the run", async () => {
  const redis = await startRedis();
  const broken = proration.select().idAt(2);
  const start = (id: string) => (id === broken ? Promise.reject(new TypeError("a bug")) : proration.start(id));
  const faulty = async () => ({ ...proration, start });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const working = work({ queue: redis.url, concurrency: 2, loadEnvironment: faulty, signal: stop.signal });
  const folder = scratchFolder();
  const { code, stdout } = await runCli([...ORACLE, "--out", folder, "--queue", redis.url]);
  stop.abort();
  await working;

  const errors = [{ error: "no worker could finish it: a bug", count: 1 }];
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { scored: 4, unscored: 1, mean_reward: 1, errors }]);
  expect((await runCli(["eval", "--resume", folder])).code).toBe(0);
  expect(new Set(keysOf(folder)).size).toBe(5);
});

test("a newer job format is refused by name, but only while its run is alive", async () => {
  const redis = await startRedis();
  const client = redis.client();
  const queue = new Queue(QUEUE_NAME, { connection: client, prefix: QUEUE_PREFIX }).on("error", () => {});
  const worker = await startWorker(redis.url);
  await queue.add("any", { format_version: 2, run_id: "abandoned" });
  await until(async () => (await queue.getFailedCount()) === 1);
  await client.set(leaseKey("alive"), "");
  await queue.add("any", { format_version: 2, run_id: "alive" });
  expect(await worker.ended).toMatchObject({ code: 2, stderr: expect.stringContaining("job format 2") });
  expect(await queue.getWaitingCount()).toBe(1);
  await queue.close();
});

test("a bad key stops a queued run at once, and it resumes when that is mended", async () => {
  const redis = await startRedis();
  let mended = false;
  const endpoint = await endpointFor(() => (mended ? "no idea" : { status: 401 }));
  await startWorker(redis.url);
  const folder = scratchFolder();
  const args = [
    "eval",
    "proration-bench",
    "-n",
    "20",
    "--model",
    "m",
    "--base-url",
    endpoint.url,
    "--queue",
    redis.url,
  ];
  expect(await runCli([...args, "--out", folder])).toMatchObject({ code: 2, stderr: expect.stringContaining("401") });
  mended = true;
  expect((await runCli([...args, "--resume", folder])).code).toBe(0);
});

test("a wrong password, a missing Redis and a bad address are each named", async () => {
  const redis = await startRedis();
  const tried = (url: string) => runCli([...ORACLE, "--queue", url]);
  expect(await tried(redis.url.replace(PASSWORD, "wrong"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("WRONGPASS"),
  });
  await redis.kill();
  const missing = await runCli(["worker", "--queue", redis.url]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/cannot use the queue at redis:\/\/127/) });
  expect(await tried("no address")).toMatchObject({ code: 2, stderr: expect.stringContaining("Redis address") });
});
