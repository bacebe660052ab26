/** Complete ORS episodes per server CPU-second, beside the reference Python server; and memory over 100,000. */
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";
import { clientBin, startListening, startServe } from "../integration/clients/processes.js";
import { cpuSeconds, installClients, median, memoryMib, openEpisode, playEpisode, repeat } from "./serving/load.js";
import { PRORATION, solvedTasks } from "./serving/tasks.js";

const ROUNDS = 3;
const GROUP = 8;
const TARGET = 4;
const SOAK = { episodes: 100_000, samples: 5, abandonEvery: 5 };

installClients("openreward");
const solved = await solvedTasks(SOAK.episodes / GROUP);
const trivial = { id: "0", answer: "4" };
const startPeer = () => startListening(clientBin("openreward", "python"), [packageFile("bench/serving/ors_peer.py")]);
const startOurs = (...flags: string[]) => startServe([PRORATION, "--drain-seconds", "0", ...flags]);
const inGroups = (index: number) => solved[Math.floor(index / GROUP)];

const contenders = [
  { name: "Python ORS server, trivial task", start: startPeer, env: "trivial", batch: 1000, task: () => trivial },
  { name: `ledgergym, ${GROUP} rollouts a task`, start: startOurs, env: PRORATION, batch: 8000, task: inGroups },
  { name: "ledgergym, every task new", start: startOurs, env: PRORATION, batch: 3000, task: (index) => solved[index] },
];

/** The contenders take turns, so that a change in the machine's load meets them all. The first turn only warms up. */
async function measureSpeed() {
  const servers = await Promise.all(contenders.map(({ start }) => start()));
  const rates: number[][] = contenders.map(() => []);
  try {
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [place, { env, batch, task }] of contenders.entries()) {
        const { url, pid } = servers[place];
        const before = cpuSeconds(pid);
        await repeat(batch, (index) => playEpisode(url, env, task(round * batch + index)));
        if (round > 0) rates[place].push(batch / (cpuSeconds(pid) - before));
      }
    }
  } finally {
    await Promise.all(servers.map(({ stop }) => stop()));
  }
  const rows = rates.map((measured, place) => [
    contenders[place].name,
    Math.round(median(measured)),
    (median(measured) / median(rates[0])).toFixed(1),
    place === 1 ? TARGET : "",
  ]);
  console.log(formatTable(["server", "episodes per CPU-second", "ratio", "target"], rows));
}

async function measureMemory() {
  const { url, pid, stop } = await startOurs("--idle-seconds", "2");
  const batch = SOAK.episodes / SOAK.samples;
  const rows = [];
  for (let done = 0; done < SOAK.episodes; done += batch) {
    await repeat(batch, (index) => {
      const task = inGroups(done + index);
      return index % SOAK.abandonEvery ? playEpisode(url, PRORATION, task) : openEpisode(url, PRORATION, task.id);
    });
    rows.push([done + batch, Math.round(memoryMib(pid))]);
  }
  await stop();
  console.log(`\n${formatTable([`episodes, 1 in ${SOAK.abandonEvery} abandoned`, "resident MiB"], rows)}`);
  console.log(`last over first: ${(rows.at(-1)[1] / rows[0][1]).toFixed(2)} (target: flat)`);
}

await measureSpeed();
await measureMemory();
