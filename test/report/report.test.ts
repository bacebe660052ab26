import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { formatReport } from "../../src/cli/report-text.js";
import { packageFile } from "../../src/core/package.js";
import { reportOn, reportRuns, reviewRuns } from "../../src/report/report.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { SnapshotBuilder } from "../../src/view/snapshot-builder.js";
import { sums } from "../kit/toys.js";
import { runCli, scratchFolder } from "../support/cli.js";
import { editLog, gradedFile, logOf, playRun, readLog } from "../support/saved-runs.js";

afterEach(() => void vi.unstubAllEnvs());

function setVersion(folder: string, env_version: string) {
  const file = join(folder, "run.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), env_version }));
}

test("one command names the rule that is most often wrong, though the log's last line is torn", async () => {
  const run = await playRun(scratchFolder(), "bug:utc-date", { num_tasks: 40 });
  appendFileSync(logOf(run), '{"id":"proration');
  const { code, stdout, stderr } = await runCli(["report", run]);
  expect(stdout).toContain("Most often wrong: R2 (");
  expect(stdout).toMatch(/^R2 The date of a change +[1-9]/m);
  expect(stdout).toContain("Regraded 40: no difference");
  expect(stderr).toContain("the last line is cut short");
  expect(code).toBe(0);
});

test("an edited score is flagged, and the new grade is the one reported", async () => {
  const run = await playRun(scratchFolder(), "idle");
  editLog(run, ([first, second]) => {
    first.reward = 1;
    Object.assign(second.grade, { reward: 1, exact: true });
  });
  const { code, stdout } = await runCli(["report", run, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    env: "proration-bench",
    mean_reward: 0,
    exact_rate: 0,
    regrade: { checked: 12, different: 2 },
  });
  expect(code).toBe(1);
});

test("runs are paired on their common tasks, and refused across rules versions", async () => {
  const idle = await playRun(scratchFolder(), "idle", { num_tasks: 8 });
  const oracle = await playRun(scratchFolder(), "oracle");
  const report = await reportRuns([idle, oracle]);
  expect(report.comparisons).toMatchObject([{ tasks: 8, wins: 8, losses: 0, exact_rate: { difference: 1 } }]);
  expect(formatReport(report)).toMatch(/exact +0.0% +100.0% +\+100.0/);

  setVersion(idle, "0");
  await expect(reportRuns([idle, oracle])).rejects.toThrow(/cannot compare .*version 0/);
});

test("a run under other rules keeps its logged scores, and says so", async () => {
  const run = await playRun(scratchFolder(), "oracle");
  setVersion(run, "0");
  const { runs } = await reportRuns([run]);
  expect(runs).toMatchObject([
    { exact_rate: 1, regrade: { checked: 0, unchecked: 12, problem: expect.stringContaining("version 0") } },
  ]);
});

test("a hidden run needs its secret to be regraded, and its text is exported only when asked for", async () => {
  vi.stubEnv("PRORATION_HIDDEN_SEED", "a secret that only this test knows");
  const run = await playRun(scratchFolder(), "oracle", { split: "hidden", num_tasks: 3 });
  const error = "HTTP 400, which quotes the request";
  editLog(run, (rollouts) => Object.assign(rollouts[2], { outcome: "unscored", reward: null, grade: null, error }));
  const page = async (includeHidden: boolean) => {
    const builder = new SnapshotBuilder({ includeHidden });
    return builder.page(await reviewRuns([run], { onRollout: builder.add }), (runs) => formatReport(reportOn(runs)));
  };
  const [{ transcript }] = readLog(run);
  const [prompt, reply] = transcript.slice(1).map(({ content }) => JSON.stringify(content).replaceAll("<", "\\u003c"));
  const [withheld, included] = [await page(false), await page(true)];
  for (const text of [prompt, reply, '"key":', error]) {
    expect(included).toContain(text);
    expect(withheld).not.toContain(text);
  }

  const { code, stdout } = await runCli(["report", run, "--json"], { env: { PRORATION_HIDDEN_SEED: "" } });
  expect(JSON.parse(stdout)).toMatchObject({ exact_rate: 1, regrade: { checked: 0, unchecked: 2 } });
  expect(code).toBe(1);
});

test("a verifiers traces folder is regraded like a run", async () => {
  const { runs } = await reportRuns([packageFile("test/serve/verifiers-run")]);
  expect(runs).toMatchObject([{ scored: 3, unscored: 1, regrade: { checked: 3 } }]);
});

test("the output of grade is a run: its rows are regraded and explained, and a bad one stays unscored", async () => {
  const file = await gradedFile("bug:utc-date", { num_tasks: 40 });
  appendFileSync(file, `${JSON.stringify({ id: null, reward: null, reason: "id: is required" })}\nnot JSON\n`);
  const [run] = (await reportRuns([file])).runs;
  expect(run).toMatchObject({
    env: "proration-bench",
    scored: 40,
    unscored: 1,
    regrade: { checked: 40, different: 0 },
  });
  expect(run.rules[0].rule).toBe("R2");
  expect(run.warnings).toEqual([expect.stringContaining("line 42: left out")]);
});

test("rows without their completions keep their scores, and get a floor but no diagnosis", async () => {
  const [run] = (await reportRuns([await gradedFile("oracle", { num_tasks: 6 }, { keepCompletion: false })])).runs;
  expect(run).toMatchObject({ mean_reward: 1, regrade: null, undiagnosed: 6, floor: { tasks: 6 } });
});

test("an outside environment's run shows its logged scores until the user supplies it", async () => {
  const environment = sums();
  const { folder } = await evaluate({ environment, policy: "oracle", out: scratchFolder() });
  const [without] = (await reportRuns([folder], { regrade: false })).runs;
  expect(without).toMatchObject({ mean_reward: 1, warnings: [expect.stringContaining("pass --env")] });
  const [given] = (await reportRuns([folder], { environments: [environment] })).runs;
  expect(given).toMatchObject({ regrade: { checked: 10 }, warnings: [], grid_axes: ["level", "base"] });
});

test("an HTML report needs no task in common, and holds none of the sender's folders", async () => {
  const cwd = scratchFolder();
  const runs = [
    await playRun(join(cwd, "a"), "idle", { levels: [1], num_tasks: 2 }),
    await playRun(join(cwd, "b"), "idle", { levels: [2], num_tasks: 2 }),
  ];
  appendFileSync(logOf(runs[0]), "torn");
  expect(await runCli(["report", ...runs, "--html", "report.html"], { cwd })).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, "report.html"), "utf8")).not.toContain(cwd);
});
