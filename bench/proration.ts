/** Tasks generated (both oracles, and the prompt) and replies graded per CPU-second, by family; and memory. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { formatTable } from "../dist/cli/table.js";
import { prorationBench } from "../dist/environments/proration-bench/environment.js";
import { gradeReply } from "../dist/environments/proration-bench/grading/grade.js";
import { workedReply } from "../dist/environments/proration-bench/solution.js";
import { FAMILIES, isReview } from "../dist/environments/proration-bench/tasks/families.js";
import { generate } from "../dist/environments/proration-bench/tasks/generate.js";

const TASKS = 10_000;
const MEMORY_SAMPLES = [10_000, 50_000, 100_000];
const TARGETS = { calculation: 3000, review: 500 };

/** Counts every thread of the process, the compiler's and the collector's too. */
async function perCpuSecond<T>(items: readonly T[], job: (item: T) => unknown): Promise<number> {
  const before = process.cpuUsage();
  for (const item of items) await job(item);
  const { user, system } = process.cpuUsage(before);
  return Math.round(items.length / ((user + system) / 1e6));
}

/** Every id is new to the process, so grading by id has to build the task again. */
async function measureFamily(family: string): Promise<number[]> {
  const idsOf = (seed: number) => {
    const tasks = prorationBench.select({ split: "train", seed, families: [family], num_tasks: TASKS });
    return Array.from({ length: tasks.size }, (_, index) => tasks.idAt(index));
  };
  const generated = await perCpuSecond(idsOf(1), prorationBench.task);
  const solved = idsOf(2)
    .map(generate)
    .map((task) => ({ task, reply: workedReply(task) }));
  const expectExact = ({ exact }: { exact: boolean }) => {
    if (!exact) throw new Error("a worked solution was not graded exact");
  };
  return [
    generated,
    await perCpuSecond(solved, async ({ task, reply }) => expectExact(await prorationBench.grade(task.id, reply))),
    await perCpuSecond(solved, ({ task, reply }) => expectExact(gradeReply(task, reply))),
  ];
}

async function measureMemory(): Promise<number[]> {
  const tasks = prorationBench.select({ split: "train", num_tasks: Math.max(...MEMORY_SAMPLES) });
  const samples = [];
  for (let index = 0; index < tasks.size; index++) {
    const { id } = await prorationBench.task(tasks.idAt(index));
    await prorationBench.grade(id, await prorationBench.solve(id));
    if (MEMORY_SAMPLES.includes(index + 1)) samples.push(Math.round(process.memoryUsage.rss() / 2 ** 20));
  }
  return samples;
}

function inNewProcess(job: string): number[] {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), job];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

const job = process.argv[2];
if (job) {
  console.log(JSON.stringify(job === "memory" ? await measureMemory() : await measureFamily(job)));
} else {
  const rows = FAMILIES.map((family) => {
    const [generated, graded, regraded] = inNewProcess(family);
    const target = TARGETS[isReview(family) ? "review" : "calculation"];
    return [family, generated, graded, regraded, target, (Math.min(generated, graded) / target).toFixed(2)];
  });
  console.log(formatTable(["family", "generated", "graded, new id", "graded, known id", "target", "ratio"], rows));
  const memory = inNewProcess("memory").map((mebibytes, place) => [MEMORY_SAMPLES[place], mebibytes]);
  console.log(`\n${formatTable(["tasks generated and graded", "resident MiB"], memory)}`);
}
