/** How long a new tax1040 task takes to get its corpus. */
import { formatTable } from "../dist/cli/table.js";
import { tax1040 } from "../dist/environments/tax1040/environment.js";
import { median } from "./serving/load.js";

const ROUNDS = 7;
const TARGET_MS = 2000;

async function buildMs(variants: string[], index: number): Promise<number> {
  const start = performance.now();
  await tax1040.drawn(tax1040.select({ variants, split: "train" }).idAt(index));
  return performance.now() - start;
}

const times: [string, number][] = [["fresh, the first in a process", await buildMs(["fresh"], 0)]];
for (const variants of [["fresh"], ["reform", "filed", "messy"]]) {
  const rounds = [];
  for (let index = 1; index <= ROUNDS; index++) rounds.push(await buildMs(variants, index));
  times.push([`${variants.join(",")}, later ones`, median(rounds)]);
}
const rows = times.map(([name, time]) => [name, Math.round(time), TARGET_MS, (time / TARGET_MS).toFixed(2)]);
console.log(formatTable(["corpus", "ms", "at most", "ratio"], rows));
