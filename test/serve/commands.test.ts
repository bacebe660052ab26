import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { jsonLines, runCli, scratchFolder, startCli } from "../support/cli.js";
import { orsClient, rewardsIn } from "./support.js";

const proration = await loadEnvironment("proration-bench");

async function serve(...args: string[]) {
  const started = startCli(["serve", "--port", "0", "--drain-seconds", "0", ...args]);
  await once(started.child.stdout, "data");
  return { ...started, ...orsClient(started.output.stdout.trim()) };
}

test("serve offers both environments, grades an answer without its tags, and stops cleanly on SIGTERM", async () => {
  const out = scratchFolder();
  const { ask, open, child, ended } = await serve("--out", out, "-n", "3", "--verbose");
  expect(await ask("/list_environments")).toEqual(["proration-bench", "billing-migration", "tax1040", "tax-return"]);
  const { tasks } = await ask("/proration-bench/tasks", { split: "validation" });
  expect(tasks).toHaveLength(3);

  const answer = /<answer>(.*)<\/answer>/s.exec(await proration.solve(tasks[2].id))[1];
  const session = await open({ task_spec: tasks[2] });
  expect(await (await session.send("/prompt")).text()).toContain("submit");
  expect((await session.call("submit", { answer })).output).toMatchObject({ reward: 1, finished: true });

  child.kill("SIGTERM");
  const { code, stderr } = await ended;
  expect([code, jsonLines(stderr).map(({ event }) => event)]).toEqual([0, ["listening", "episode_scored", "draining"]]);
  expect(await rewardsIn(join(out, "proration-bench"))).toEqual([1]);
});

test("serve --exit-with-stdin ends with its parent", async () => {
  const { child, ended } = await serve("proration-bench", "--exit-with-stdin");
  child.stdin.end();
  expect((await ended).code).toBe(0);
});

test.each([
  [["serve", "proration-bench", "--port", "0", "--api-key-var", "NOT_SET_ANYWHERE"], "NOT_SET_ANYWHERE"],
  [["mcp", "proration-bench", "--index", "500"], "below 500"],
])("%j is refused", async (args, cause) => {
  expect(await runCli(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("mcp saves an attempt, and nothing for an agent that only lists the tools", async () => {
  const out = scratchFolder();
  async function connect() {
    const args = [packageFile("bin/ledgergym.js"), "mcp", "proration-bench", "--index", "1", "--out", out];
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
    onTestFinished(() => client.close());
    return client;
  }
  const onlooker = await connect();
  expect((await onlooker.listTools()).tools.map(({ name }) => name)).toEqual(["get_task", "submit"]);
  await onlooker.close();

  const player = await connect();
  const answer = await proration.solve(proration.select().idAt(1));
  expect((await player.callTool({ name: "submit", arguments: { answer } }))._meta.score).toBe(1);
  expect(await player.callTool({ name: "submit", arguments: { answer: "{}" } })).toMatchObject({ isError: true });
  await player.close();
  expect(await rewardsIn(out)).toEqual([1]);
});
