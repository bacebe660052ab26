import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/serve/options.js";
import { startServer } from "../../src/serve/server.js";
import { serveToy, toyEnvironment } from "./support.js";

/** Unlike fetch, this sends any header, and leaves the body open. */
async function statusOf(url, headers, body?: Buffer) {
  const sent = request(url, { method: body ? "POST" : "GET", headers }).on("error", () => {});
  if (body) sent.write(body);
  else sent.end();
  const [response] = await once(sent, "response");
  sent.destroy();
  return response.statusCode;
}

test.each([
  [{ host: "localhost:1" }, 200],
  [{ host: "sessions.localhost" }, 200],
  [{ host: "[::1]:1" }, 200],
  [{ host: "page.example" }, 403],
  [{ host: "127.0.0.1.page.example" }, 403],
  [{ origin: "https://page.example" }, 403],
  [{ origin: "http://localhost:3000" }, 403],
  [{ origin: "null" }, 403],
])("without a key, %j gets %i", async (headers, status) => {
  const { server } = await serveToy();
  expect(await statusOf(`${server.url}/splits`, headers)).toBe(status);
});

test("a key guards all but /health, and stays out of the log", async () => {
  const log = [];
  const { server, send } = await serveToy({ apiKey: "right-key", log: (entry) => log.push(entry) });
  const attempts = [
    {},
    { "x-api-key": "wrong-key" },
    { "x-api-key": "right-key" },
    { authorization: "Bearer right-key" },
  ];
  const statuses = await Promise.all(attempts.map((headers) => statusOf(`${server.url}/metrics`, headers)));
  expect(statuses).toEqual([401, 401, 200, 200]);
  expect([(await send("/health")).status, (await send("/mcp", {})).status]).toEqual([200, 401]);
  expect(JSON.stringify(log)).toContain("request_failed");
  expect(JSON.stringify(log)).not.toContain("-key");
});

test.each(["0.0.0.0", "::", ""])("host %j is refused without a key, before anything listens", async (host) => {
  await expect(startServer({ environments: [toyEnvironment().environment], host, port: 0 })).rejects.toThrow("API key");
});

test("a port in use is named", async () => {
  const port = Number(new URL((await serveToy()).server.url).port);
  await expect(serveToy({ port })).rejects.toThrow(`port ${port}: it is in use`);
});

test("a body past the limit is refused before it ends, whether or not its length is declared", async () => {
  const url = `${(await serveToy()).server.url}/grade`;
  expect(await statusOf(url, { "content-length": LIMITS.bodyBytes + 1 }, Buffer.from("{"))).toBe(413);
  expect(await statusOf(url, {}, Buffer.alloc(LIMITS.bodyBytes + 1))).toBe(413);
});

test.each([{ maxEpisodes: 2 }, { maxSandboxes: 2 }])("%j gives a 429 until an episode ends", async (limit) => {
  const { open } = await serveToy(limit);
  const sessions = await Promise.all([open(), open(), open()]);
  expect(sessions.map(({ created }) => created.status).sort()).toEqual([200, 200, 429]);
  expect(sessions.find(({ created }) => !created.ok).created.headers.get("retry-after")).toBe("2");
  await sessions.find(({ created }) => created.ok).call("reach", { points: 4 });
  expect((await open()).created.status).toBe(200);
});

test("finished episodes that nobody deletes do not pile up", async () => {
  const { open } = await serveToy({ maxEpisodes: 1 });
  const first = await open();
  await first.call("reach", { points: 4 });
  expect((await first.send("/ping", {})).status).toBe(200);
  await (await open()).call("reach", { points: 4 });
  expect((await first.send("/ping", {})).status).toBe(404);
});

test("metrics count episodes and requests, under no label that a caller chose", async () => {
  const { open, send } = await serveToy();
  await (await open()).call("reach", { points: 4 });
  await open();
  await send("/made_up");
  const metrics = await (await send("/metrics")).text();
  expect(metrics).toContain('ledgergym_episodes_total{env="toy",outcome="scored"} 1\n');
  expect(metrics).toContain('ledgergym_http_requests_total{route="create",status="200"} 2\n');
  expect(metrics).toContain("ledgergym_live_episodes 1\n");
  expect(metrics).not.toContain("made_up");
});
