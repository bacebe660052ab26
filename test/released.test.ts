/** What the first release wrote, and a program written against it. */
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/core/package.js";
import { loadEnvironment } from "../src/environments/registry.js";
import { reportRuns } from "../src/report/report.js";
import { evaluate } from "../src/runs/evaluate.js";
import { RunReader } from "../src/runs/reader.js";
import { scratchFolder } from "./support/cli.js";
import { editLog, readLog } from "./support/saved-runs.js";

const fixture = (name: string) => packageFile("test/fixtures/released", name);

test.each(["proration-run", "tax-run"])("%s has today's prompts, regrades the same, and resumes", async (name) => {
  const folder = join(scratchFolder(), name);
  cpSync(fixture(name), folder, { recursive: true });
  const reader = await RunReader.open(folder);
  const environment = await loadEnvironment(reader.manifest.env);
  for await (const { rollout } of reader.rollouts()) {
    const { prompt } = await environment.task(rollout.id);
    expect(rollout.transcript.slice(0, prompt.length)).toEqual(prompt);
  }

  const logged = readLog(folder);
  editLog(folder, (rollouts) => rollouts.pop());
  await evaluate({ environment, resume: folder });
  expect(readLog(folder).map(({ id, reward }) => [id, reward])).toEqual(logged.map(({ id, reward }) => [id, reward]));

  const [report] = (await reportRuns([folder])).runs;
  expect(report).toMatchObject({ complete: true, scored: logged.length, warnings: [] });
  expect(report.regrade).toMatchObject({ different: 0, unchecked: 0 });
});

test("a strict program still compiles", () => {
  const settings = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node";
  const compiler = packageFile("node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(compiler, [...settings.split(" "), fixture("program.ts")], { encoding: "utf8" });
  expect(stdout).toBe("");
  expect(status).toBe(0);
});
