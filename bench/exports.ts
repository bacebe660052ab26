/** Export speed, memory and bytes. `npx tsx bench/exports.ts 1000000` sets the size of the long export. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { availableParallelism } from "node:os";
import { text } from "node:stream/consumers";
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";

const LONG = Number(process.argv[2] ?? 250_000);
const SHORT = Math.ceil(LONG / 5);
const CORES = availableParallelism();

const PRINT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;

/** The whole command, with its output hashed as it arrives. */
async function measure(format: string, tasks: number, jobs: number) {
  const selection = ["proration-bench", "--split", "train", "--families", "A,D,F,H", "-n", String(tasks)];
  const command = [packageFile("bin/ledgergym.js"), "tasks", ...selection, "--format", format, "--jobs", String(jobs)];
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", PRINT_USAGE, ...command]);
  const messages = text(child.stderr);
  const hash = createHash("sha1");
  let bytes = 0;
  for await (const chunk of child.stdout) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  const seconds = (performance.now() - start) / 1000;
  const usage: NodeJS.ResourceUsage = JSON.parse(await messages);
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { format, tasks, jobs, seconds, cpuSeconds, bytes, peak: usage.maxRSS / 1024, hash: hash.digest("hex") };
}

const measured: Awaited<ReturnType<typeof measure>>[] = [];
const ratios: string[][] = [];
for (const format of ["jsonl", "parquet"]) {
  const one = await measure(format, SHORT, 1);
  const all = await measure(format, SHORT, CORES);
  const long = await measure(format, LONG, CORES);
  measured.push(one, all, long);
  const speedUp = one.seconds / all.seconds;
  ratios.push(
    [`${format}: bytes, ${CORES} threads against 1`, one.hash === all.hash ? "same" : "DIFFERENT", "same"],
    [`${format}: tasks/s, ${CORES} threads against 1`, speedUp.toFixed(2), `near ${CORES}`],
    [`${format}: peak memory, ${LONG} tasks against ${SHORT}`, (long.peak / all.peak).toFixed(2), "near 1"],
  );
  if (one.hash !== all.hash) process.exitCode = 1;
}

const rows = measured.map(({ format, tasks, jobs, seconds, cpuSeconds, peak, bytes }) => [
  format,
  ...[tasks, jobs, tasks / seconds, tasks / cpuSeconds, peak, bytes / tasks].map(Math.round),
]);
console.log(formatTable(["format", "tasks", "threads", "tasks/s", "tasks/CPU s", "peak MB", "bytes/task"], rows));
console.log(`\n${formatTable(["ratio", "measured", "target"], ratios)}`);
