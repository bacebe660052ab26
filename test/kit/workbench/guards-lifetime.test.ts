/** When sandboxes exist, and whose fault it is when one dies. */
import { spawn } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../../src/core/package.js";
import { chooseBackend } from "../../../src/sandbox/index.js";
import { scratchFolder } from "../../support/cli.js";
import { play, processesRunning, SOON, started, supervisorOf, uniqueSleep } from "./play.js";
import { nodeEngine, pythonEngine } from "./toy.js";

async function watchLaunches() {
  const launch = vi.spyOn(await chooseBackend(), "launch");
  onTestFinished(() => launch.mockRestore());
  return launch;
}

test("a sandbox starts only when a tool needs it", async () => {
  const launch = await watchLaunches();
  const { episode, sh } = await play();
  await episode.call("progress", {});
  await episode.call("todo_write", { todos: [] });
  expect(launch).toHaveBeenCalledTimes(0);
  await sh("true");
  await sh("true");
  expect(launch).toHaveBeenCalledTimes(1);
});

test("close ends a running command and a detached process", async () => {
  const { episode, bash } = await play();
  const sleep = uniqueSleep();
  const running = expect(bash(`(setsid ${sleep} &); ${sleep}`)).rejects.toThrow("closed");
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(2);
  await episode.close();
  expect(processesRunning(sleep)).toEqual([]);
  await running;
  await expect(bash("true")).rejects.toThrow("closed");
});

test("close ends a running grader", async () => {
  const { episode, submit } = await play();
  const sleep = uniqueSleep();
  const running = expect(submit(pythonEngine(`os.system("${sleep}")`))).rejects.toThrow("closed");
  await started(sleep);
  await episode.close();
  expect(processesRunning(sleep)).toEqual([]);
  await running;
});

test("nothing that an engine starts outlives its run", async () => {
  const { submit } = await play();
  const sleep = uniqueSleep();
  expect(await submit(pythonEngine("", `os.system("setsid ${sleep} &")`))).toMatchObject({ finished: true });
  expect(processesRunning(sleep)).toEqual([]);
});

test("kill -9 of the parent leaves no process and no file", async () => {
  const [temporary, sleep] = [scratchFolder(), uniqueSleep()];
  chmodSync(temporary, 0o755);
  const parent = spawn(process.execPath, [packageFile("test/kit/workbench/busy-parent.mjs"), sleep], {
    env: { ...process.env, TMPDIR: temporary },
    stdio: "inherit",
  });
  onTestFinished(() => void parent.kill("SIGKILL"));
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(3);
  expect(readdirSync(temporary)).toHaveLength(1);
  parent.kill("SIGKILL");
  await expect.poll(() => [...processesRunning(sleep), ...readdirSync(temporary)], SOON).toEqual([]);
});

test("the agent cannot end, inspect or weaken its sandbox's supervisor", async () => {
  const { episode, sh } = await play();
  await sh("echo kept > work; for signal in KILL STOP INT TERM HUP SEGV; do kill -$signal 1; done; kill -KILL -1");
  for (const attempt of ["prlimit --pid 1 --nofile=0", "renice 19 -p 1", "ls /proc/1/fd", "head -c1 /proc/1/environ"]) {
    expect(await sh(attempt)).toContain("[exit code");
  }
  await sh("chmod 0 /workspace");
  expect(await episode.call("run_engine", {})).toMatchObject({ isError: true });
  expect(await sh("chmod 755 /workspace; cat work")).toMatch(/kept|not permitted/);
  expect((await episode.finish()).details).not.toHaveProperty("sandbox_restarts");
});

test("a lost sandbox is replaced, and the score stands", async () => {
  const { episode, submit, bash, sh } = await play();
  await submit(pythonEngine("del result['code']"));
  const sleep = uniqueSleep();
  const running = bash(sleep);
  process.kill(supervisorOf(await started(sleep)), "SIGKILL");
  expect(await running).toMatchObject({ isError: true, score: 8 / 12, output: expect.stringContaining("was lost") });
  expect(await sh("git ls-files")).toBe("adder.py\nids.txt");
  expect(await episode.finish()).toMatchObject({ grade: { reward: 8 / 12 }, details: { sandbox_restarts: 1 } });
});

test.each([
  { losses: 1, correct: 12 },
  { losses: 2, correct: 9 },
])("a grader lost $losses times at one case leaves $correct atoms right", async ({ losses, correct }) => {
  const { submit } = await play();
  const sleep = uniqueSleep();
  const running = submit(pythonEngine(`if order == "h1": os.system("${sleep}")`));
  const first = await started(sleep);
  process.kill(supervisorOf(first), "SIGKILL");
  const second = await started(sleep, [first]);
  process.kill(losses === 2 ? supervisorOf(second) : second, "SIGKILL");
  expect((await running).metadata.correct).toBe(correct);
});

test("a grader that cannot start is our fault: the run rejects and changes nothing", async () => {
  const launch = await watchLaunches();
  const { episode, submit } = await play();
  await submit(pythonEngine("del result['code']"));
  launch.mockReturnValueOnce({ program: "/bin/false", args: [], env: {} });
  await expect(submit("")).rejects.toThrow("the sandbox failed");
  expect((await episode.call("progress", {})).output).toMatch(/8\/12.*Runs used: 1 of/s);
});

test("a grader that cannot run any engine is our fault too", async () => {
  const backend = await chooseBackend();
  const real = backend.launch;
  const launch = await watchLaunches();
  const { submit, sh } = await play();
  await sh("true");
  launch.mockImplementation((plan) => {
    const broken = { source: "/bin/false", at: "/opt/sandbox/runner.mjs" };
    return real({ ...plan, bindings: [...plan.bindings, broken] });
  });
  await expect(submit(nodeEngine(), {}, "adder.mjs")).rejects.toThrow("cannot run even an empty engine");
});

test("cases that were altered on the host's disk are written afresh", async () => {
  const launch = await watchLaunches();
  const { submit, run } = await play();
  await submit(pythonEngine("del result['code']"));
  const folder = launch.mock.lastCall[0].bindings.find(({ at }) => at === "/srv/cases").source;
  const file = join(folder, "h0/amounts.txt");
  writeFileSync(file, readFileSync(file, "utf8").replace("1", "2"));
  expect(await run()).toMatchObject({ reward: 0, metadata: { correct: 8 } });
});
