/** How soon the viewer answers on a run of 50,000 rollouts. `npx tsx bench/viewer.ts 4000` sets another size. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { formatTable } from "../dist/cli/table.js";
import { loadEnvironment } from "../dist/environments/registry.js";
import { evaluate } from "../dist/runs/evaluate.js";
import type { Answers } from "../dist/view/api.js";
import { startViewer } from "../dist/view/server.js";

const REPEATS = 8;
const TASKS = Math.ceil(Number(process.argv[2] ?? 50_000) / REPEATS);
const POLL_MS = 1000;

const root = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));
const environment = await loadEnvironment("proration-bench");
const selection = { split: "train", num_tasks: TASKS };
await evaluate({ environment, policy: "bug:utc-date", selection, repeats: REPEATS, out: join(root, "run") });

const opened = performance.now();
const viewer = await startViewer({ folders: [root] });
const rows: (string | number)[][] = [];
const note = (what: string, since: number, target = "") =>
  rows.push([what, Math.round(performance.now() - since), target]);
const ask = async (path: string) => (await (await fetch(`${viewer.url}api/${path}`)).json()) as Answers["rollouts"];

await ask("runs");
note("first page", opened, "1000");
while ((await ask("rollouts?run=run")).status.loading) await setTimeout(POLL_MS);
note("every score read", opened);
while ((await ask("rollouts?run=run")).status.undiagnosed > 0) await setTimeout(POLL_MS);
note("every rollout diagnosed", opened);

const last = environment.select(selection).idAt(TASKS - 1);
for (const [what, path] of Object.entries({
  overview: "overview?run=run",
  "filtered and sorted list": "rollouts?run=run&verdict=failed&level=4&sort=lowest+reward",
  search: "rollouts?run=run&search=unexplained",
  "one rollout": `rollout?run=run&id=${last}`,
})) {
  const asked = performance.now();
  await ask(path);
  note(what, asked, "1000");
}
await viewer.close();
rmSync(root, { recursive: true });
console.log(formatTable([`${TASKS * REPEATS} rollouts`, "ms", "target"], rows));
