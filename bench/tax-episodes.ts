/** What a tax1040 episode costs: its corpus, a graded run beside a bare Python loop, a tool call, and staying live. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { formatTable } from "../dist/cli/table.js";
import type { Episode } from "../dist/core/environment.js";
import { assignmentOf } from "../dist/tax1040/assignment.js";
import { copyBoxesEngine, regressedEngine } from "../dist/tax1040/engines.js";
import { tax1040 } from "../dist/tax1040/environment.js";
import { median, memoryMib, processTree, repeat } from "./serving/load.js";

const TASK = tax1040.select().idAt(0);
const ROUNDS = 7;
const TOOL_CALLS = 100;
const LIVE_EPISODES = 200;
const TARGETS = { corpusMs: 2000, runFactor: 2, runSlackMs: 100, episodeMb: 20 };

const BARE_LOOP = `
import os
from tax_engine import solve
for packet in os.listdir("packets"):
    solve(packet, os.path.join("packets", packet))
`;

const rows: string[][] = [];

function report(what: string, value: number, unit: string, most?: number, peer?: number): void {
  const beside = peer === undefined ? "" : `${peer.toFixed(0)} ${unit}, ratio ${(value / peer).toFixed(2)}`;
  const target = most === undefined ? "" : `${most.toFixed(0)} ${unit}: ${value <= most ? "met" : "MISSED"}`;
  rows.push([what, `${value.toFixed(1)} ${unit}`, beside, target]);
}

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function medianMs(count: number, work: (round: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < count; round++) times.push(await timed(() => work(round)));
  return median(times);
}

async function call(episode: Episode, tool: string, input: object): Promise<void> {
  const { isError, output } = await episode.call(tool, input);
  if (isError) throw new Error(`${tool} failed: ${output}`);
}

async function measureCorpora(): Promise<void> {
  const build = (variants: string[], index: number) =>
    assignmentOf(tax1040.select({ variants, split: "train" }).idAt(index));
  report("fresh corpus, the process's first", await timed(() => build(["fresh"], 0)), "ms", TARGETS.corpusMs);
  for (const variants of [["fresh"], ["reform", "filed", "messy"]]) {
    const time = await medianMs(ROUNDS, (round) => build(variants, round + 1));
    report(`${variants.join(",")} corpus, later ones`, time, "ms", TARGETS.corpusMs);
  }
}

async function measureRuns(name: string, content: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));
  const { heldOut, files: shared } = await assignmentOf(TASK);
  const packets = heldOut.flatMap(({ id, files }) => [...files].map(([path, text]) => [`packets/${id}/${path}`, text]));
  const engine = ["tax_engine.py", content.replaceAll("/srv/tax", folder)];
  for (const [path, text] of [engine, ["SPEC.md", shared.get("SPEC.md")], ...packets] as string[][]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const episode = await tax1040.start(TASK);
  const [bare, graded]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await call(episode, "write", { file_path: "tax_engine.py", content: `${content}\n# round ${round}\n` });
    bare.push(await timed(() => execFileSync("python3", ["-B", "-c", BARE_LOOP], { cwd: folder })));
    graded.push(await timed(() => call(episode, "run_engine", {})));
  }
  await episode.close();
  rmSync(folder, { recursive: true });
  const most = TARGETS.runFactor * median(bare) + TARGETS.runSlackMs;
  report(`run_engine, ${name}`, median(graded), "ms", most, median(bare));
}

async function measureTools(): Promise<void> {
  const episode = await tax1040.start(TASK);
  report("first call, which starts the sandbox", await timed(() => call(episode, "bash", { command: "true" })), "ms");
  const calls = {
    bash: { command: "true" },
    read: { file_path: "/srv/tax/SPEC.md" },
    write: { file_path: "notes.txt", content: "a note" },
    grep: { pattern: "Rents received", path: "/srv/tax/packets/train" },
  };
  for (const [tool, input] of Object.entries(calls)) {
    report(`${tool} call`, await medianMs(TOOL_CALLS, () => call(episode, tool, input)), "ms");
  }
  await episode.close();
}

/** Proportional memory, which counts a page that the sandboxes share once. */
async function measureLive(): Promise<void> {
  const memory = () => processTree(process.pid).reduce((sum, pid) => sum + memoryMib(pid, "Pss"), 0);
  await assignmentOf(TASK);
  const before = memory();
  const episodes: Episode[] = [];
  const open = async () => {
    const episode = await tax1040.start(TASK);
    episodes.push(episode);
    await call(episode, "write", { file_path: "tax_engine.py", content: copyBoxesEngine() });
    await call(episode, "bash", { command: "git add -A && git commit -qm checkpoint" });
  };
  await repeat(LIVE_EPISODES, open, 4);
  report(`each of ${LIVE_EPISODES} live episodes`, (memory() - before) / LIVE_EPISODES, "MB", TARGETS.episodeMb);
  await Promise.all(episodes.map((episode) => episode.close()));
}

await measureCorpora();
await measureRuns("the oracle less one line", regressedEngine(["1040.11"]));
await measureRuns("copy-boxes", copyBoxesEngine());
await measureTools();
await measureLive();
console.log(formatTable(["tax1040", "measured", "bare Python loop", "at most"], rows));
