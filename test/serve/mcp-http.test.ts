import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { rewardsIn, rolloutsIn, serveToy } from "./support.js";

async function connect(url: string, mode: "legacy" | "auto" = "legacy") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const transport = new StreamableHTTPClientTransport(new URL(url));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  return { client, call, end: () => transport.terminateSession() };
}

test.each(["legacy", "auto"] as const)("each %s connection is an episode of its own", async (mode) => {
  const out = scratchFolder();
  const { server, seen } = await serveToy({ out, reward: "sealed" });
  const url = `${server.url}/toy/mcp?split=train&index=2`;
  const [first, second, onlooker] = await Promise.all([1, 2, 3].map(() => connect(url, mode)));
  expect((await onlooker.client.listTools()).tools.map(({ name }) => name)).toEqual(["get_task", "reach"]);
  expect((await first.call("get_task")).content[0].text).toBe("Rules.\n\nDo toy.train.2.");
  expect((await second.client.getPrompt({ name: "task" })).messages[0].content.text).toContain("toy.train.2");
  const result = await first.call("reach", { points: 3 });
  expect(result._meta).toMatchObject({ reward: 3, score: 0.75, finished: false });
  expect(await second.call("unknown")).toMatchObject({ isError: true, _meta: { score: 0 } });
  for (const connection of [first, second, onlooker]) await connection.end();
  expect([await rewardsIn(out), seen.open]).toEqual([[0.75, 0], 0]);
});

test("a stateless client names its episode, which is scored when the server closes", async () => {
  const out = scratchFolder();
  const { server } = await serveToy({ out });
  const url = `${server.url}/mcp?episode=mine&id=toy.test.3`;
  const first = await connect(url, "auto");
  expect(first.client.getProtocolEra()).toBe("modern");
  await first.call("reach", { points: 1 });
  expect((await (await connect(url, "auto")).call("reach", { points: 2 }))._meta.reward).toBe(1);
  await server.close();
  expect(await rolloutsIn(out)).toMatchObject([{ id: "toy.test.3", reward: 0.5 }]);
});

test("a fault of ours is a protocol error, and unscored", async () => {
  const out = scratchFolder();
  const { call } = await connect(`${(await serveToy({ out })).server.url}/mcp`);
  await expect(call("break")).rejects.toThrow("the environment failed");
  expect(await rewardsIn(out)).toEqual([null]);
});

test("a session that has ended is not begun afresh", async () => {
  const { send } = await serveToy();
  const list = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  expect((await send("/mcp", list, { "mcp-session-id": "gone" })).status).toBe(404);
});
