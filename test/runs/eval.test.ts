import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadEnvironment } from "../../src/environments/registry.js";
import { runCli, scratchFolder, startCli } from "../support/cli.js";
import { playPolicy } from "../support/scripted-endpoint.js";
import { endpointFor, logOf } from "./toys.js";

const modelAt = (url: string) => ["--model", "scripted", "--base-url", url];

test("the oracle scores 1 on all 500 test tasks, into a new folder under ./runs", async () => {
  const cwd = scratchFolder();
  const { code, stdout } = await runCli(["eval", "proration-bench", "--policy", "oracle", "--json"], { cwd });
  const summary = JSON.parse(stdout);
  expect(summary).toMatchObject({ env: "proration-bench", scored: 500, unscored: 0, mean_reward: 1, exact_rate: 1 });
  expect([code, summary.folder]).toEqual([0, join("runs", readdirSync(join(cwd, "runs"))[0])]);
  expect(logOf(join(cwd, summary.folder))).toHaveLength(500);
});

test.each(["SIGKILL", "SIGINT"] as const)(
  "a run keeps others out, and after %s resumes with the rest",
  async (signal) => {
    const oracle = await playPolicy(await loadEnvironment("proration-bench"), "oracle", { num_tasks: 6 });
    const { url, requests } = await endpointFor((request) =>
      request.index === 4 ? { breakOff: "hang" } : oracle(request),
    );
    const folder = scratchFolder();
    const first = startCli([
      "eval",
      "proration-bench",
      "-n",
      "6",
      "--concurrency",
      "1",
      ...modelAt(url),
      "--out",
      folder,
    ]);
    await vi.waitUntil(() => requests.length === 5, 60_000);
    const second = await runCli(["eval", "--resume", folder]);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`process ${first.child.pid}`) });

    first.child.kill(signal);
    const stopped = await first.ended;
    if (signal === "SIGINT") {
      expect(stopped).toMatchObject({ code: 1, stdout: expect.stringContaining("INCOMPLETE") });
      expect(stopped.stderr).toContain(`--resume ${folder}`);
    }
    appendFileSync(join(folder, "rollouts.jsonl"), '{"id": "torn');
    const resumed = await runCli(["eval", "--resume", folder]);
    expect(resumed).toMatchObject({ code: 0, stdout: expect.stringMatching(/exact +100\.0%.*family.*level/s) });
    expect([requests.length, new Set(logOf(folder).map(({ id }) => id)).size]).toEqual([7, 6]);
  },
);

test("a provider that hangs mid-reply leaves the run incomplete, and says why", async () => {
  const { url } = await endpointFor(() => ({ text: "<answer>", breakOff: "hang" }));
  const limits = ["--timeout", "0.2", "--retries", "0", "--no-stream"];
  const { code, stdout } = await runCli(["eval", "proration-bench", "-n", "1", ...modelAt(url), ...limits]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/INCOMPLETE.*did not advance for 0.2 s/s)]);
});

test("a bad key is named, and leaves no empty run", async () => {
  const { url } = await endpointFor(() => ({ status: 401 }));
  const cwd = scratchFolder();
  const ended = await runCli(["eval", "proration-bench", ...modelAt(url)], { cwd });
  expect(ended).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/HTTP 401.*OPENAI_API_KEY/s) });
  expect(readdirSync(join(cwd, "runs"))).toEqual([]);
});

test.each([
  { args: [], code: 2, says: "say who plays" },
  { args: ["--policy", "nobody"], code: 2, says: "oracle" },
  { args: ["--policy", "oracle", "--out", "a-file/run"], code: 1, says: "part of that path is a file" },
])("eval $args is refused in one line", async ({ args, code, says }) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "a-file"), "");
  const ended = await runCli(["eval", "proration-bench", ...args], { cwd });
  expect(ended).toMatchObject({ code, stderr: expect.stringMatching(new RegExp(`^error: .*${says}.*\n$`)) });
});

test("a scripted model writes a tax engine in the real sandbox, within --max-engine-runs", async () => {
  const tax1040 = await loadEnvironment("tax1040");
  const moves = await tax1040.policy("copy-boxes")(tax1040.select().idAt(0));
  const toolCalls = [...moves, moves.at(-1)].map(({ tool, input }) => ({ name: tool, input }));
  const { url } = await endpointFor(({ turn }) => (turn === 0 ? { toolCalls } : "Done."));
  const folder = scratchFolder();
  const task = ["tax1040", "--variant", "fresh", "--chapters", "1", "-n", "1", "--max-engine-runs", "1"];
  const { stdout } = await runCli(["eval", ...task, ...modelAt(url), "--provider", "anthropic", "--out", folder]);
  const [{ reward, transcript, workspace }] = logOf(folder);
  const [, run, refused] = transcript.filter(({ role }) => role === "tool");
  expect(run.reward).toBeGreaterThan(0);
  expect(reward).toBe(run.reward / run.metadata.total);
  expect(refused).toMatchObject({ name: "run_engine", is_error: true, reward: null });
  expect(workspace).toMatch(/\.tar\.gz$/);
  expect(stdout).toMatch(/whole returns +0\.0%.*sealed gap/s);
});
