import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, scratchFolder, startCli } from "./support/cli.js";

test("the demo plays the environments, and the viewer then shows its runs", async () => {
  const { child, output, ended } = startCli(["demo", "--view"]);
  await expect.poll(() => output.stderr, { timeout: 170_000 }).toContain("Ctrl-C stops the viewer");
  await expect.poll(() => output.stdout).toMatch(/http:\S+\/\n$/);
  expect(output.stdout).toMatch(/^oracle +follows the rulebook +100\.0% +1\.000 +1\.000$/m);
  expect(output.stdout).toMatch(/^oracle +prepares every line +100\.0% +1\.000 +1\.000$/m);
  expect(output.stdout).toMatch(/^oracle +a whole engine +100\.0% +100\.0% +100\.0%$/m);
  expect(output.stdout).toContain("used the UTC date, R2");
  expect(output.stdout).toMatch(/^documented +follows the written policy +0\.0%$/m);
  expect(output.stdout).toContain("found 2 of 3 behaviours");
  const runs = await fetch(`${output.stdout.trim().split("\n").at(-1)}api/runs`).then((reply) => reply.text());
  expect(runs).toContain("policy:copy-boxes");
  child.kill("SIGTERM");
  expect((await ended).code).toBe(0);
});

test("with no sandbox, the demo still plays proration-bench, and says what is missing", async () => {
  const cwd = scratchFolder();
  const { code, stdout, stderr } = await runCli(["demo"], { cwd, env: { LEDGERGYM_SANDBOX: "docker", PATH: cwd } });
  expect(stderr).toContain("were not played: no sandbox is available");
  expect(stdout).toContain("ledgergym view runs");
  const played = readdirSync(join(cwd, "runs")).map((name) => /proration-bench|tax-return/.test(name));
  expect(played).toEqual(Array(7).fill(true));
  expect(code).toBe(1);
});
