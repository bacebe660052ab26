/** How much CPU time a tax-return task takes, as text and as scans. */
import { formatTable } from "../dist/cli/table.js";
import { taxReturn } from "../dist/environments/tax-return/environment.js";

const TEXT_TASKS = 500;
const SCANNED_TASKS = 5;
const TARGETS = { taskMs: 2, pageMs: 150 };

const cpuMs = (): number => Object.values(process.cpuUsage()).reduce((sum, micros) => sum + micros) / 1000;

/** Seed 0 warms up the code that seed 1 then times. */
async function measure(variants: string[], num_tasks: number, seed: number) {
  const tasks = taxReturn.select({ split: "train", variants, num_tasks, seed });
  const start = cpuMs();
  let pages = 0;
  for (let index = 0; index < tasks.size; index++) {
    const content = (await taxReturn.task(tasks.idAt(index))).prompt[1]?.content ?? "";
    if (typeof content !== "string") pages += content.filter(({ type }) => type === "image_url").length;
  }
  return (cpuMs() - start) / (pages || num_tasks);
}

const rows = [];
for (const [name, variants, count, target] of [
  ["a text task", [], TEXT_TASKS, TARGETS.taskMs],
  ["a scanned page", ["scan"], SCANNED_TASKS, TARGETS.pageMs],
] as const) {
  await measure([...variants], count, 0);
  const time = await measure([...variants], count, 1);
  rows.push([name, time.toFixed(1), target, (time / target).toFixed(2)]);
}
console.log(formatTable(["work", "CPU ms", "at most", "ratio"], rows));
