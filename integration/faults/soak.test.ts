import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Random } from "../../src/core/random.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { endpointFor, logOf } from "../../test/runs/toys.js";
import { scratchFolder, startCli } from "../../test/support/cli.js";
import { playPolicy, type Script, type Scripted } from "../../test/support/scripted-endpoint.js";

const MOST_SITTINGS = 12;
const FAULTS: Scripted[] = [
  { status: 500 },
  { status: 429, headers: { "retry-after-ms": "20" } },
  { text: null, outputTokens: 0 },
  { text: "half a reply", breakOff: "drop" },
  { text: "half a reply", breakOff: "hang" },
];

/** An odd length of sleep, by which the agents' processes can be told from the host's. */
const NAP = `${process.pid}.25`;
const bash = (command: string, rest = {}) => ({ name: "bash", input: { command, ...rest } });
const UNTIDY_CALLS = [
  bash(`setsid sleep ${NAP} >/dev/null 2>&1 & echo started`),
  bash(`sleep ${NAP}`, { timeout: 1 }),
  bash("mkdir -p /tmp/a/b && head -c 1000000 /dev/zero > /tmp/a/b/c && chmod 0 /tmp/a/b"),
  bash("yes | head -c 2000000"),
  { name: "bash", input: '{"command": "unfinished' },
  { name: "no_such_tool", input: {} },
];

function readOrEmpty(path: string) {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

/** Processes and mounts that mention the folder or the nap, and what the folder holds. */
function tracesOf(temporary: string) {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const mentions = (pid: string, part: string) =>
    [temporary, NAP].some((mark) => readOrEmpty(`/proc/${pid}/${part}`).includes(mark));
  return {
    processes: pids.filter((pid) => mentions(pid, "cmdline") || mentions(pid, "environ")),
    mounts: pids.filter((pid) => readOrEmpty(`/proc/${pid}/mountinfo`).includes(temporary)),
    files: readdirSync(temporary),
  };
}

test("mixed episodes, through provider faults, Ctrl-C and kill -9, all end right and leave nothing behind", async () => {
  const temporary = scratchFolder();
  chmodSync(temporary, 0o755);
  const random = new Random("soak");
  const seen = new Set<string>();

  async function soak(args: string[], script: Script, requestsPerSitting: number) {
    const folder = scratchFolder();
    const stops: NodeJS.Signals[] = ["SIGKILL", "SIGINT", "SIGKILL", "SIGTERM"];
    let sitting: ReturnType<typeof startCli>;
    const { url } = await endpointFor((request) => {
      const stop = (request.index + 1) % requestsPerSitting === 0 && stops.shift();
      if (stop) {
        for (const [kind, found] of Object.entries(tracesOf(temporary))) if (found.length > 0) seen.add(kind);
        sitting.child.kill(stop);
      }
      return random.chance(0.1) ? random.pick(FAULTS) : script(request);
    });
    const model = ["--model", "scripted", "--base-url", url, "--timeout", "2", "--retries", "1"];
    for (let count = 0; count < MOST_SITTINGS; count++) {
      const where = [count === 0 ? "--out" : "--resume", folder];
      sitting = startCli(["eval", ...args, ...model, ...where], { env: { TMPDIR: temporary } });
      if ((await sitting.ended).code === 0) break;
    }
    expect(stops).toEqual([]);
    const rollouts = logOf(folder);
    expect(new Set(rollouts.map(({ id, repeat }) => `${id}/${repeat}`)).size).toBe(rollouts.length);
    return rollouts.map(({ reward }) => reward);
  }

  const billing = await playPolicy(await loadEnvironment("proration-bench"), "oracle");
  const shortTax = { variants: ["fresh"], chapters: [1], num_tasks: 1 };
  const engine = await playPolicy(await loadEnvironment("tax1040"), "memorize", shortTax);
  const untidyAgent: Script = (request) =>
    request.turn === 0 ? { toolCalls: random.sample(UNTIDY_CALLS, 3) } : engine({ ...request, turn: request.turn - 1 });
  const rewards = await Promise.all([
    soak(["proration-bench", "-r", "4"], billing, 400),
    soak(["tax1040", "--variant", "fresh", "--chapters", "1", "-n", "1", "-r", "40"], untidyAgent, 25),
  ]);

  expect(rewards).toEqual([Array(2000).fill(1), Array(40).fill(1)]);
  expect([...seen].sort()).toEqual(["files", "mounts", "processes"]);
  await vi.waitFor(() => expect(tracesOf(temporary)).toEqual({ processes: [], mounts: [], files: [] }), 10_000);
});
