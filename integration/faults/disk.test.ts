import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { logOf } from "../../test/runs/toys.js";
import { runCli, scratchFolder } from "../../test/support/cli.js";

const ORACLE = ["eval", "proration-bench", "--policy", "oracle", "-n", "200", "--json"];

function smallDisk(options: string) {
  const disk = scratchFolder();
  execFileSync("mount", ["-t", "tmpfs", "-o", options, "tmpfs", disk]);
  onTestFinished(() => void execFileSync("umount", [disk]));
  return {
    folder: join(disk, "run"),
    disk,
    remount: (to: string) => execFileSync("mount", ["-o", `remount,${to}`, disk]),
  };
}

const refusal = (cause: string) => ({
  code: 1,
  stderr: expect.stringMatching(new RegExp(`error: cannot write to .*: ${cause}\n$`)),
});

test("a disk that fills stops the run with every line whole, and it resumes once there is room", async () => {
  const { folder, remount } = smallDisk("size=128k");
  const stopped = await runCli([...ORACLE, "--out", folder]);
  expect(stopped).toMatchObject(refusal("the disk is full"));
  expect(stopped.stderr).toContain(`--resume ${folder}`);
  const saved = logOf(folder);
  expect(saved.length).toBeGreaterThan(0);
  expect(JSON.parse(stopped.stdout)).toMatchObject({ scored: saved.length, complete: false });

  expect(await runCli(["eval", "--resume", folder])).toMatchObject(refusal("the disk is full"));
  remount("size=16m");
  expect((await runCli(["eval", "--resume", folder])).code).toBe(0);
  expect(logOf(folder).slice(0, saved.length)).toEqual(saved);
  expect(new Set(logOf(folder).map(({ id }) => id)).size).toBe(200);
  expect(readdirSync(folder).sort()).toEqual(["prompts", "rollouts.jsonl", "run.json"]);
});

test("a disk that is full from the start is named, and the same command works once it is not", async () => {
  const { folder, disk, remount } = smallDisk("size=64k");
  writeFileSync(join(disk, "filler"), Buffer.alloc(64 * 1024));
  expect(await runCli([...ORACLE, "--out", folder])).toMatchObject(refusal("the disk is full"));
  remount("size=16m");
  expect((await runCli([...ORACLE, "--out", folder])).code).toBe(0);
});

test("a read-only folder is refused before anything is played, and the run in it is untouched", async () => {
  const { folder, disk, remount } = smallDisk("size=16m");
  await runCli([...ORACLE, "--out", folder]);
  const saved = logOf(folder);
  remount("ro");
  const readOnly = refusal("the file system is read-only");
  expect(await runCli([...ORACLE, "--out", join(disk, "another")])).toMatchObject(readOnly);
  expect(await runCli(ORACLE, { cwd: disk })).toMatchObject(readOnly);
  expect(await runCli(["eval", "--resume", folder])).toMatchObject(readOnly);
  expect(logOf(folder)).toEqual(saved);
});
