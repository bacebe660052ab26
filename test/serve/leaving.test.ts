/** A client that leaves frees its grader. */
import { once } from "node:events";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { processesRunning, SOON, started, uniqueSleep } from "../kit/workbench/play.js";
import { pythonEngine, TOY_ID, toyWith } from "../kit/workbench/toy.js";
import { scratchFolder } from "../support/cli.js";
import { resultOf, rolloutsIn, serveToy } from "./support.js";

async function serveWaiting(waitsOn = "h1") {
  const [out, wait] = [scratchFolder(), uniqueSleep()];
  const served = await serveToy({ environments: [toyWith()], out });
  const content = pythonEngine(`if order == "${waitsOn}": os.system("${wait}")\ndel result["code"]`);
  const post = (path: string, body: object, headers = {}, signal?: AbortSignal) =>
    fetch(served.server.url + path, { method: "POST", body: JSON.stringify(body), headers, signal });

  async function leaveDuring(path: string, body: object, headers = {}) {
    const leaving = new AbortController();
    post(path, body, headers, leaving.signal)
      .then((reply) => reply.text())
      .catch(() => {});
    await started(wait);
    leaving.abort();
    await expect.poll(() => processesRunning(wait), SOON).toEqual([]);
  }
  return { ...served, out, wait, content, file: { file_path: "adder.py", content }, post, leaveDuring };
}

/** Longer than any test waits, so that only leaving can end the engine. */
const PATIENT = { per_order_timeout_s: 60 };

test("a batch of grades", async () => {
  const { leaveDuring, content } = await serveWaiting();
  await leaveDuring("/grade", { rows: [{ id: TOY_ID, completion: content }] });
});

test("an ORS call changes nothing, and is run afresh if the client comes back for it", async () => {
  const { open, file, leaveDuring, post, wait } = await serveWaiting();
  const session = await open();
  await session.call("write", file);
  const call = { name: "run_engine", input: PATIENT };
  await leaveDuring("/call", call, { "x-session-id": session.sid, "idempotency-key": "once" });
  expect((await session.call("progress")).output.blocks[0].text).toContain("Runs used: 0 of");

  const again = await post("/call", { ...call, task_id: "once" }, { "x-session-id": session.sid });
  process.kill(await started(wait), "SIGKILL");
  expect(resultOf(await again.text()).output.reward).toBe(8);
});

test("a sealed run leaves the held-out score in the log", async () => {
  const { open, file, leaveDuring, out } = await serveWaiting("s0");
  const session = await open();
  await session.call("write", file);
  await session.call("run_engine", PATIENT);
  await leaveDuring("/finish", {}, { "x-session-id": session.sid });
  await expect.poll(() => rolloutsIn(out), SOON).toMatchObject([{ reward: 8 / 12 }]);
});

test("an MCP call", async () => {
  const { post, file, leaveDuring } = await serveWaiting();
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  const call = (name: string, input: object) => ({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: input },
  });
  await (await post("/mcp?episode=mine", call("write", file), headers)).text();
  await leaveDuring("/mcp?episode=mine", call("run_engine", PATIENT), headers);
});

test("an OpenEnv step, whose episode is unscored", async () => {
  const { server, file, wait, out } = await serveWaiting();
  const socket = new WebSocket(`${server.url}/ws`);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "reset" }));
  socket.send(JSON.stringify({ type: "step", data: { tool_name: "write", arguments: file } }));
  socket.send(JSON.stringify({ type: "step", data: { tool_name: "run_engine", arguments: PATIENT } }));
  await started(wait);
  socket.terminate();
  await expect.poll(() => rolloutsIn(out), SOON).toMatchObject([{ outcome: "unscored" }]);
  expect(processesRunning(wait)).toEqual([]);
});
