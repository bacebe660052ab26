import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { jsonLines, runCli, scratchFolder } from "../../test/support/cli.js";
import { editLog, playRun } from "../../test/support/saved-runs.js";

const ONE_SHORT_EPISODE = ["--variant", "fresh", "--chapters", "1", "--split", "train", "-n", "1"];

/** Arrow gives every message every field, with null for those it lacks. */
const withoutNulls = (rows: unknown) => JSON.parse(JSON.stringify(rows, (_, value) => value ?? undefined));

/** Writes both formats, and checks that `datasets` reads from each just what the JSON Lines file says. */
async function expectBothToLoad(args: string[]) {
  const cwd = scratchFolder();
  const files = ["rows.jsonl", "rows.parquet"];
  for (const file of files) expect(await runCli([...args, "--out", file], { cwd })).toMatchObject({ code: 0 });
  const offline = { HF_HOME: cwd, HF_HUB_OFFLINE: "1", HF_DATASETS_OFFLINE: "1", HF_HUB_DISABLE_TELEMETRY: "1" };
  // -S leaves out the machine's own packages, which `datasets` would import where it finds them.
  const printed = execFileSync("python3", ["-S", packageFile("integration/datasets/load.py"), ...files], {
    cwd,
    env: { ...process.env, ...offline, HF_DATASETS_DISABLE_PROGRESS_BARS: "1" },
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  const rows = jsonLines(readFileSync(join(cwd, "rows.jsonl"), "utf8"));
  expect(jsonLines(printed).map(withoutNulls)).toEqual([rows, rows].map(withoutNulls));
  return rows;
}

test("tasks over several row groups and threads, with the columns that TRL and verl read", async () => {
  const rows = await expectBothToLoad("tasks proration-bench --split train --families A,F -n 2100".split(" "));
  expect(rows).toHaveLength(2100);
  expect(rows[2099]).toMatchObject({
    prompt: [{ role: "system" }, { role: "user" }],
    data_source: "proration-bench",
    reward_model: { ground_truth: rows[2099].id },
    extra_info: { index: 2099 },
  });
});

test.each([
  "tasks tax1040",
  "tasks billing-migration",
  "solve billing-migration --levels 2 -n 1",
  "tasks proration-bench --variant policies -n 20",
  "solve proration-bench -n 20",
  "solve proration-bench -n 20 --chat",
])("%s", async (command) => {
  expect(await expectBothToLoad(command.split(" "))).not.toHaveLength(0);
});

test("the oracle's tool calls keep their arguments as objects", async () => {
  const [{ messages, tools }] = await expectBothToLoad(["solve", "tax1040", "--chat", ...ONE_SHORT_EPISODE]);
  expect(messages.flatMap(({ tool_calls = [] }) => tool_calls).map((call) => call.function)).toContainEqual({
    name: "run_engine",
    arguments: expect.any(Object),
  });
  expect(tools.map((tool) => tool.function.name)).toContain("run_engine");
});

test("a run's best rollouts, of which only some have reasoning", async () => {
  const run = await playRun(scratchFolder(), "oracle");
  editLog(run, (rollouts) => Object.assign(rollouts[5].transcript.at(-1), { reasoning: "März has 31 days 📅" }));
  expect(await expectBothToLoad(["solve", "proration-bench", "--run", run])).toHaveLength(12);
});
