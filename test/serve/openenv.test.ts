import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { scratchFolder } from "../support/cli.js";
import { rewardsIn, serveToy } from "./support.js";

const reach = (points: number) => ({ type: "call_tool", tool_name: "reach", arguments: { points } });

async function connect(url: string, options = {}) {
  const socket = new WebSocket(url, options);
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  async function say(text: string) {
    socket.send(text);
    return JSON.parse(String(await once(socket, "message").then(([data]) => data)));
  }
  return { socket, say, ask: async (type: string, data?: object) => (await say(JSON.stringify({ type, data }))).data };
}

test("a socket plays one episode after another, and each is scored as it stood", async () => {
  const out = scratchFolder();
  const { server } = await serveToy({ out, reward: "score" });
  const { socket, ask } = await connect(`${server.url}/toy/ws`);
  expect(await ask("reset", { split: "train", index: 2, episode_id: "mine" })).toMatchObject({
    observation: { prompt: "Rules.\n\nDo toy.train.2.", tools: [{ name: "reach" }] },
    reward: null,
    done: false,
  });
  expect(await ask("step", reach(1))).toMatchObject({ observation: { result: "reach" }, reward: 0.25, done: false });
  expect(await ask("state")).toEqual({ episode_id: "mine", step_count: 1, task_id: "toy.train.2", done: false });
  expect((await ask("reset", { seed: 8 })).observation.task_id).toBe("toy.test.3");
  expect(await ask("step", reach(4))).toMatchObject({ reward: 1, done: true });
  await ask("reset");
  await ask("step", reach(2));
  socket.send('{"type": "close"}');
  await expect.poll(() => rewardsIn(out), { timeout: 30_000 }).toEqual([0.25, 1, 0.5]);
});

test("a bad message gets an error and costs nothing, and a fault of ours is never a reward", async () => {
  const out = scratchFolder();
  const { server } = await serveToy({ out });
  const { say, ask } = await connect(`${server.url}/ws`);
  expect((await ask("step", reach(1))).code).toBe("SESSION_ERROR");
  await ask("reset");
  expect((await say("{")).data.code).toBe("INVALID_JSON");
  expect((await ask("dance")).code).toBe("UNKNOWN_TYPE");
  expect((await ask("step", { points: 1 })).code).toBe("VALIDATION_ERROR");
  expect((await ask("reset", { indx: 1 })).message).toContain("indx");
  expect((await ask("step", reach(3))).reward).toBe(3);
  expect((await ask("step", { tool_name: "break" })).code).toBe("EXECUTION_ERROR");
  expect(await rewardsIn(out)).toEqual([null]);
});

test("a socket needs the key, which a URL can carry, and is refused to a web page", async () => {
  const { server } = await serveToy({ apiKey: "sesame" });
  const withKey = `${server.url.replace("//", "//key:sesame@")}/ws`;
  await expect(connect(`${server.url}/ws`)).rejects.toThrow("401");
  await expect(connect(withKey, { origin: "http://example.test" })).rejects.toThrow("403");
  expect(await (await connect(withKey)).ask("state")).toMatchObject({ step_count: 0 });
});

test("over HTTP an episode goes by its id, which a lone one can do without", async () => {
  const { ask, send } = await serveToy();
  const { episode_id } = (await ask("/reset", {})).observation;
  expect(await ask("/step", { action: reach(1) })).toMatchObject({ reward: 1, done: false });
  expect((await ask("/reset", {})).observation.task_id).toBe("toy.test.1");
  expect((await send("/step", { action: reach(2) })).status).toBe(400);
  expect(await ask("/step", { action: reach(4), episode_id })).toMatchObject({ reward: 3, done: true });
  expect(await ask(`/state?episode_id=${episode_id}`)).toMatchObject({ step_count: 2, done: true });
  expect(Object.keys(await ask("/schema"))).toEqual(["action", "observation", "state"]);
});

test("a request that offers HTTP/2 is answered as any other", async () => {
  const { server } = await serveToy();
  const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
  const sent = request(`${server.url}/num_tasks`, { method: "POST", headers }).end('{"split": "test"}');
  const [response] = await once(sent, "response");
  expect(await json(response)).toEqual({ num_tasks: 5 });
});
