/** What only the container back end has to get right. `run` sets the image and starts the shared tests too. */
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { play, processesRunning, SOON, uniqueSleep } from "../../test/kit/workbench/play.js";
import { runCli, scratchFolder } from "../../test/support/cli.js";

const filter = `ancestor=${process.env.LEDGERGYM_SANDBOX_IMAGE}`;
const containers = () =>
  execFileSync("podman", ["ps", "--all", "--quiet", "--filter", filter], { encoding: "utf8" })
    .split("\n")
    .filter(Boolean);

/** The system's programs, without these. */
function pathWithout(...programs: string[]) {
  const folder = join(scratchFolder(), "bin");
  mkdirSync(folder);
  for (const name of readdirSync("/usr/bin").filter((program) => !programs.includes(program))) {
    symlinkSync(join("/usr/bin", name), join(folder, name));
  }
  return `${folder}:/usr/sbin`;
}

function startBusyParent(sleep: string) {
  const parent = spawn(process.execPath, [packageFile("test/kit/workbench/busy-parent.mjs"), sleep], {
    stdio: "inherit",
  });
  onTestFinished(() => void parent.kill("SIGKILL"));
  return parent;
}

test("Podman is chosen by itself where bubblewrap is missing", async () => {
  const env = {
    PATH: pathWithout("bwrap", "docker"),
    LEDGERGYM_SANDBOX: undefined,
    LEDGERGYM_SANDBOX_RUNTIME: undefined,
  };
  const { stdout } = await runCli(["doctor", "--json"], { env });
  expect(JSON.parse(stdout).sandbox).toBe("podman");
});

test("a missing image or runtime is named", async () => {
  const noImage = await runCli(["doctor"], { env: { LEDGERGYM_SANDBOX_IMAGE: "localhost/ledgergym-absent:1" } });
  expect(noImage).toMatchObject({ code: 1, stdout: expect.stringContaining("doctor --build-image") });
  const noRuntime = await runCli(["doctor"], { env: { LEDGERGYM_SANDBOX_RUNTIME: "absent-runtime" } });
  expect(noRuntime).toMatchObject({ code: 1, stdout: expect.stringContaining("absent-runtime") });
});

test("an engine that ignores the limit on processes is refused", async () => {
  const unlimited = await runCli(["doctor"], { env: { LEDGERGYM_SANDBOX_FLAGS: "--pids-limit=-1" } });
  expect(unlimited).toMatchObject({ code: 1, stdout: expect.stringMatching(/ignores the limit.*pids cgroup/s) });
});

test("closing an episode removes its container", async () => {
  const { episode, sh } = await play();
  await sh("true");
  expect(containers()).toHaveLength(1);
  await episode.close();
  expect(containers()).toEqual([]);
});

test("kill -9 of the parent leaves no container", async () => {
  const sleep = uniqueSleep();
  const parent = startBusyParent(sleep);
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(3);
  expect(containers()).toHaveLength(2);
  parent.kill("SIGKILL");
  await expect.poll(containers, SOON).toEqual([]);
});

test("kill -9 while a container is being made leaves none either", async () => {
  const parent = startBusyParent(uniqueSleep());
  await expect.poll(containers, { ...SOON, interval: 1 }).not.toEqual([]);
  parent.kill("SIGKILL");
  await expect.poll(containers, SOON).toEqual([]);
});
