/** What live episodes cost one server in CPU time and memory. docs/deployment.md is sized from this. */
import { formatTable } from "../dist/cli/table.js";
import { loadEnvironment } from "../dist/registry.js";
import { startServe } from "../integration/clients/processes.js";
import { cpuSeconds, memoryMib, openEpisode, processTree, repeat } from "./serving/load.js";
import { PRORATION, solvedTasks } from "./serving/tasks.js";

const LIVE_PRORATION = 10_000;
const LIVE_TAX = 200;
const ENGINE_RUNS = 4;
const TAX_CLIENTS = 4;

const rows: string[][] = [];
const report = (what: string, value: number, unit: string) => rows.push([what, value.toFixed(3), unit]);
const overTree = (pid: number, measure: (pid: number) => number) =>
  processTree(pid).reduce((sum, member) => sum + measure(member), 0);

/** A server with its sandboxes. Proportional memory counts a page that they share once. */
async function startMeasured(env: string, ...flags: string[]) {
  const server = await startServe([env, "--drain-seconds", "0", ...flags]);
  const memory = () => overTree(server.pid, (pid) => memoryMib(pid, "Pss"));
  async function reportCpu(what: string, count: number, work: (index: number) => Promise<unknown>, clients?: number) {
    const before = overTree(server.pid, cpuSeconds);
    await repeat(count, work, clients);
    report(`${env}: ${what}`, ((overTree(server.pid, cpuSeconds) - before) * 1000) / count, "CPU ms each");
  }
  const idle = memory();
  report(`${env}: idle server`, idle, "MiB");
  function reportMemory(live: number): void {
    report(`${env}: server with ${live} live`, memory(), "MiB");
    report(`${env}: live episode`, (memory() - idle) / live, "MiB each");
  }
  return { ...server, reportCpu, reportMemory };
}

async function measureProration() {
  const solved = await solvedTasks(LIVE_PRORATION);
  const { url, stop, reportCpu, reportMemory } = await startMeasured(PRORATION);
  const episodes = [];
  await reportCpu("open, on a new task", LIVE_PRORATION, async (index) => {
    episodes[index] = await openEpisode(url, PRORATION, solved[index].id);
  });
  await reportCpu("ping", LIVE_PRORATION, (index) => episodes[index].ping());
  reportMemory(LIVE_PRORATION);
  await reportCpu("submit and delete", LIVE_PRORATION, async (index) => {
    await episodes[index].call("submit", { answer: solved[index].answer });
    await episodes[index].remove();
  });
  await stop();
}

async function measureTax() {
  const environment = await loadEnvironment("tax1040");
  const id = environment.select({ split: "train" }).idAt(0);
  const { url, stop, reportCpu, reportMemory } = await startMeasured(environment.name);
  const episodes = [];
  const bash = (index: number) => episodes[index].call("bash", { command: "ls /srv/tax" });
  const open = async (index: number) => {
    episodes[index] = await openEpisode(url, environment.name, id);
    await bash(index);
  };
  await reportCpu("open, and start the sandbox", LIVE_TAX, open, TAX_CLIENTS);
  await reportCpu("a short bash call", LIVE_TAX, bash, TAX_CLIENTS);
  reportMemory(LIVE_TAX);

  const content = await environment.solve(id);
  await repeat(ENGINE_RUNS, (index) =>
    episodes[index].call("write", { file_path: "/workspace/tax_engine.py", content }),
  );
  await reportCpu(
    "run_engine with the oracle's engine, and the sealed run",
    ENGINE_RUNS,
    async (index) => {
      const result = await episodes[index].call("run_engine", {});
      if (!result.includes('"finished":true')) throw new Error(`the oracle's engine did not finish: ${result}`);
    },
    1,
  );
  await stop();
}

await measureProration();
await measureTax();
console.log(formatTable(["measure", "value", "unit"], rows));
