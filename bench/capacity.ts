/** What live episodes cost one server in CPU time and memory. docs/deployment.md is sized from this. */
import { formatTable } from "../dist/cli/table.js";
import { loadEnvironment } from "../dist/environments/registry.js";
import { startServe } from "../integration/clients/processes.js";
import { cpuSeconds, memoryMib, openEpisode, processTree, repeat } from "./serving/load.js";
import { PRORATION, solvedTasks } from "./serving/tasks.js";

const LIVE = { proration: 10_000, policies: 2000, tax: 100, fresh: 16 };
const ENGINE_RUNS = 2;
const TAX_CLIENTS = 4;

const tax = await loadEnvironment("tax1040");

const overTree = (pid: number, measure: (pid: number) => number) =>
  processTree(pid).reduce((sum, member) => sum + measure(member), 0);

/** A server with its sandboxes. Proportional memory counts a page that they share once. */
async function startMeasured(env: string, title: string) {
  const server = await startServe([env, "--drain-seconds", "0", "--idle-seconds", "86400"]);
  const rows: string[][] = [];
  const report = (what: string, value: number, unit: string) => rows.push([what, value.toFixed(3), unit]);
  const memory = () => overTree(server.pid, (pid) => memoryMib(pid, "Pss"));
  const idle = memory();
  report("idle server", idle, "MiB");
  return {
    url: server.url,
    async reportCpu(what: string, count: number, work: (index: number) => Promise<unknown>, clients?: number) {
      const before = overTree(server.pid, cpuSeconds);
      await repeat(count, work, clients);
      report(what, ((overTree(server.pid, cpuSeconds) - before) * 1000) / count, "CPU ms each");
    },
    reportMemory(live: number): void {
      const used = memory();
      report(`server with ${live} live`, used, "MiB");
      report("live episode", (used - idle) / live, "MiB each");
    },
    async finish() {
      await server.stop();
      console.log(`${formatTable([title, "value", "unit"], rows)}\n`);
    },
  };
}

async function measureProration(live: number, ...variants: string[]) {
  const solved = await solvedTasks(live, variants);
  const { url, finish, reportCpu, reportMemory } = await startMeasured(PRORATION, [PRORATION, ...variants].join(" "));
  const episodes = [];
  await reportCpu("open, on a new task", live, async (index) => {
    episodes[index] = await openEpisode(url, PRORATION, solved[index].id);
  });
  await reportCpu("ping", live, (index) => episodes[index].ping());
  reportMemory(live);
  await reportCpu("submit and delete", live, async (index) => {
    await episodes[index].call("submit", { answer: solved[index].answer });
    await episodes[index].remove();
  });
  await finish();
}

/** With a variant each episode has a task, and so a corpus, of its own. */
async function measureTax(live: number, ...variants: string[]) {
  const tasks = tax.select({ split: "train", variants });
  const idAt = (index: number) => tasks.idAt(index % tasks.size);
  const { url, finish, reportCpu, reportMemory } = await startMeasured(tax.name, [tax.name, ...variants].join(" "));
  const episodes = [];
  const bash = (index: number) => episodes[index].call("bash", { command: "ls /srv/tax" });
  async function open(index: number) {
    episodes[index] = await openEpisode(url, tax.name, idAt(index));
    await bash(index);
  }
  await reportCpu("open, and start the sandbox", live, open, TAX_CLIENTS);
  await reportCpu("a short bash call", live, bash, TAX_CLIENTS);
  reportMemory(live);

  async function runOracle(index: number) {
    const content = await tax.solve(idAt(index));
    await episodes[index].call("write", { file_path: "/workspace/tax_engine.py", content });
    const result = await episodes[index].call("run_engine", {});
    if (!result.includes('"finished":true')) throw new Error(`the oracle's engine did not finish: ${result}`);
  }
  await reportCpu("run_engine with the oracle's engine, and the sealed run", ENGINE_RUNS, runOracle, 1);
  await finish();
}

await measureProration(LIVE.proration);
await measureProration(LIVE.policies, "policies");
await measureTax(LIVE.tax);
await measureTax(LIVE.fresh, "fresh");
