import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { parquetReadObjects } from "hyparquet";
import { expect, test, vi } from "vitest";
import { writeOutput } from "../../src/cli/output.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { exportBestRollouts } from "../../src/exports/best-rollouts.js";
import { exportSolutions, exportTasks } from "../../src/exports/export.js";
import { RunReader } from "../../src/runs/reader.js";
import { jsonLines, scratchFolder, startCli } from "../support/cli.js";
import { editLog, playRun } from "../support/saved-runs.js";

const environment = await loadEnvironment("proration-bench");

const rowsOf = async (chunks: AsyncIterable<Uint8Array>) => jsonLines(await text(chunks));
const best = async (folder: string, options = {}) =>
  rowsOf(exportBestRollouts(environment, await RunReader.open(folder), options));

test("a task's row has its prompt, its labels, and for verl an id in place of the answer", async () => {
  const rows = await rowsOf(exportTasks(environment, { selection: { num_tasks: 3 } }));
  const { id, prompt, labels } = await environment.task(environment.select().idAt(2));
  expect(rows[2]).toEqual({
    id,
    prompt,
    ...labels,
    data_source: "proration-bench",
    reward_model: { style: "rule", ground_truth: id },
    extra_info: { index: 2 },
    agent_name: "single_turn_agent",
  });
});

test("Parquet from many threads has the bytes of Parquet from one, and every row in order", async () => {
  const selection = { split: "train", num_tasks: 2050, families: ["A"], levels: [1] };
  const write = (jobs: number) => buffer(exportTasks(environment, { selection, format: "parquet", jobs }));
  const [one, many] = [await write(1), await write(2)];
  expect(many.equals(one)).toBe(true);

  const rows = await parquetReadObjects({ file: Uint8Array.from(many).buffer });
  const tasks = environment.select(selection);
  expect(rows.map(({ id }) => id)).toEqual(Array.from({ length: tasks.size }, (_, index) => tasks.idAt(index)));
  expect(rows[2049].prompt).toEqual((await environment.task(tasks.idAt(2049))).prompt);
});

test("a chat row is the prompt and a reply that scores 1", async () => {
  const [{ id, messages }] = await rowsOf(exportSolutions(environment, { selection: { num_tasks: 1 }, chat: true }));
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant"]);
  expect(await environment.grade(id, messages[2].content)).toMatchObject({ reward: 1 });
});

test("a run gives each task's best rollout, with its reasoning and tool calls", async () => {
  const run = await playRun(scratchFolder(), "idle", { num_tasks: 2 }, 2);
  await expect(best(run)).rejects.toThrow("the best has 0: lower --min-reward");

  const id = environment.select().idAt(0);
  editLog(run, (rollouts) => {
    const rollout = rollouts.find((one) => one.id === id && one.repeat === 1);
    rollout.reward = 0.5;
    rollout.transcript = [
      {
        role: "assistant",
        content: "",
        reasoning: "hm",
        tool_calls: [{ id: "c", name: "submit", arguments: '{"answer":"1"}' }],
      },
      { role: "tool", tool_call_id: "c", name: "submit", content: "graded" },
    ];
  });
  expect(await best(run, { minReward: 0 })).toHaveLength(2);
  expect(await best(run, { minReward: 0.5 })).toMatchObject([
    {
      id,
      reward: 0.5,
      messages: [
        { reasoning_content: "hm", tool_calls: [{ type: "function", function: { arguments: { answer: "1" } } }] },
        { role: "tool", tool_call_id: "c" },
      ],
      tools: [{ function: { name: "submit" } }],
    },
  ]);
});

test("a hidden run is exported only when asked for", async () => {
  const run = await playRun(scratchFolder(), "oracle", { num_tasks: 1 });
  editLog(run, ([rollout]) => Object.assign(rollout.labels, { split: "hidden" }));
  await expect(best(run)).rejects.toThrow("--include-hidden");
  expect(await best(run, { includeHidden: true })).toHaveLength(1);
});

test("a failure leaves the older file as it was, and nothing beside it", async () => {
  const folder = scratchFolder();
  const file = join(folder, "tasks.jsonl");
  writeFileSync(file, "older");
  async function* failing() {
    yield "half";
    throw new Error("the oracles disagree");
  }
  await expect(writeOutput(file, failing())).rejects.toThrow("the oracles disagree");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["tasks.jsonl"], "older"]);
});

test("Ctrl-C leaves no file", async () => {
  const cwd = scratchFolder();
  const { child } = startCli(["tasks", "proration-bench", "--split", "train", "-n", "1000000", "--out", "t.parquet"], {
    cwd,
  });
  await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(1), { timeout: 60_000 });
  child.kill("SIGINT");
  await once(child, "close");
  expect(readdirSync(cwd)).toEqual([]);
});
