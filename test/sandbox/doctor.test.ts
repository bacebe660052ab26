import { spawnSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { runCli, scratchFolder } from "../support/cli.js";

test("doctor names the sandbox that works", async () => {
  const { code, stdout } = await runCli(["doctor", "--json"], { env: { LEDGERGYM_SANDBOX: "bubblewrap" } });
  expect(JSON.parse(stdout)).toMatchObject({ sandbox: "bubblewrap", fixes: [] });
  expect(code).toBe(0);
});

test("with no sandbox, doctor says how to get one, and an episode refuses to start", async () => {
  const env = { PATH: scratchFolder(), LEDGERGYM_SANDBOX: "auto" };
  const { code, stdout } = await runCli(["doctor"], { env });
  expect(stdout).toMatch(/bwrap is not installed.*tax1040 needs a sandbox.*apt-get install bubblewrap.*Podman/s);
  expect(code).toBe(1);

  const episode = spawnSync(process.execPath, [packageFile("test/kit/workbench/busy-parent.mjs"), "true"], { env });
  expect(episode.stderr.toString()).toMatch(/no sandbox is available.*ledgergym doctor/);
});

test("a bubblewrap that may not make namespaces gets the fix for that", async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const script = '#!/bin/sh\n[ $# = 1 ] && exit\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1';
  writeFileSync(join(folder, "bwrap"), script, { mode: 0o755 });
  const { stdout } = await runCli(["doctor"], { env: { PATH: folder, LEDGERGYM_SANDBOX: "bubblewrap" } });
  expect(stdout).toMatch(/setting up uid map.*Allow user namespaces/s);
});

const doctorUnder = (...wrapper: string[]) =>
  spawnSync(wrapper[0], [...wrapper.slice(1), process.execPath, packageFile("bin/ledgergym.js"), "doctor"], {
    env: { ...process.env, LEDGERGYM_SANDBOX: "bubblewrap" },
    encoding: "utf8",
  });

const isRoot = process.getuid?.() === 0;

test.runIf(isRoot)("root without capabilities is told to run as an ordinary user", () => {
  const { stdout, status } = doctorUnder("setpriv", "--bounding-set=-all", "--inh-caps=-all");
  expect(stdout).toMatch(/root lacks the capabilities.*CHOWN, SETGID, SETUID.*runAsUser/s);
  expect(status).toBe(1);
});

test.runIf(isRoot)("a masked /proc is named as the cause, and user namespaces are not", () => {
  const { stdout, status } = doctorUnder(
    "unshare",
    "--mount",
    "sh",
    "-c",
    'mount --bind /dev/null /proc/version && "$@"',
    "sh",
  );
  expect(stdout).toMatch(/\/proc are masked.*procMount: Unmasked/s);
  expect(stdout).not.toContain("Allow user namespaces");
  expect(status).toBe(1);
});

test("there is no setting that turns the sandbox off", async () => {
  const { code, stderr } = await runCli(["doctor"], { env: { LEDGERGYM_SANDBOX: "none" } });
  expect(stderr).toBe('error: LEDGERGYM_SANDBOX is "none": choose auto, bubblewrap, docker, podman\n');
  expect(code).toBe(2);
});
