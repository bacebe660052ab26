/** How long a task takes to be ready, whether that holds up the main thread, and run_engine beside a bare loop. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { formatTable } from "../dist/cli/table.js";
import { billingMigration } from "../dist/environments/billing-migration/environment.js";
import { MOUNT_POINT } from "../dist/environments/billing-migration/paths.js";
import { ENVIRONMENT } from "../dist/sandbox/backend.js";

const TASKS = 3;
const ROLLOUTS = 8;
const RUNS = 7;
const MOST_SECONDS = [2, 2, 2, 2, 2, 10, 10];

const BARE_LOOP = `import os, engine
for account in sorted(os.listdir("accounts")):
    engine.solve(account, os.path.join("accounts", account))`;

const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

async function timed(work: () => unknown) {
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuAtStart);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

/** A group of rollouts starts at once, as a trainer's would. */
async function startGroup(id: string): Promise<void> {
  const episodes = await Promise.all(Array.from({ length: ROLLOUTS }, () => billingMigration.start(id)));
  await Promise.all(episodes.map((episode) => episode.close()));
}

async function benchReady(level: number, most: number) {
  const tasks = billingMigration.select({ split: "train", levels: [level], num_tasks: TASKS });
  const delay = monitorEventLoopDelay();
  delay.enable();
  const times = [];
  for (let index = 0; index < TASKS; index++) times.push(await timed(() => startGroup(tasks.idAt(index))));
  delay.disable();
  const [seconds = 0, cpu = 0] = (["ms", "cpuMs"] as const).map(
    (kind) => median(times.map((time) => time[kind])) / 1000,
  );
  return [
    level,
    seconds.toFixed(2),
    cpu.toFixed(2),
    most,
    seconds <= most ? "met" : "MISSED",
    Math.round(delay.max / 1e6),
  ];
}

async function benchRun(level: number, folder: string) {
  const id = billingMigration.select({ split: "train", levels: [level] }).idAt(0);
  const { files, starter, heldOut } = await billingMigration.drawn(id);
  const source = Buffer.from(starter.get("engine.py") ?? "").toString();
  for (const account of heldOut) {
    mkdirSync(join(folder, "accounts", account.id), { recursive: true });
    for (const [name, content] of account.files) writeFileSync(join(folder, "accounts", account.id, name), content);
  }
  writeFileSync(join(folder, "catalogue.json"), files.get("catalogue.json") ?? "");
  writeFileSync(join(folder, "engine.py"), source.replaceAll(MOUNT_POINT, folder));
  const episode = await billingMigration.start(id);
  // A process writes the accounts to disk once, for all its episodes.
  await episode.call("run_engine", {});
  const [bare, ours]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    bare.push(
      (await timed(() => execFileSync("/usr/bin/python3", ["-c", BARE_LOOP], { cwd: folder, env: ENVIRONMENT }))).ms,
    );
    ours.push((await timed(() => episode.call("run_engine", {}))).ms);
  }
  await episode.close();
  const most = 1.5 * median(bare) + 100;
  return [
    level,
    heldOut.length,
    ...[median(bare), median(ours), most].map(Math.round),
    median(ours) <= most ? "met" : "MISSED",
  ];
}

await startGroup(billingMigration.select({ split: "validation", levels: [3] }).idAt(0));
const ready = [];
for (const [index, most] of MOST_SECONDS.entries()) ready.push(await benchReady(index + 1, most));
console.log(
  formatTable(["level", `s to start ${ROLLOUTS} rollouts`, "CPU s", "at most s", "target", "longest stall ms"], ready),
);

const scratch = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));
try {
  const runs = [await benchRun(2, join(scratch, "2")), await benchRun(7, join(scratch, "7"))];
  console.log(`\n${formatTable(["level", "accounts", "bare loop ms", "run_engine ms", "at most ms", "target"], runs)}`);
} finally {
  rmSync(scratch, { recursive: true });
}
