import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { endpointFor, play, rightAnswer } from "../toys.js";

beforeEach(() => {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => vi.unstubAllEnvs());

/** Forwards plain requests, and refuses tunnels. */
async function startProxy() {
  const seen: string[] = [];
  const proxy = createServer((request, response) => {
    seen.push(`${request.method} ${request.url} ${request.headers["proxy-authorization"]}`);
    const { method, headers } = request;
    request.pipe(
      forward(request.url, { method, headers }, (reply) => reply.pipe(response.writeHead(200, reply.headers))),
    );
  });
  proxy.on("connect", (request, socket) => {
    seen.push(`CONNECT ${request.url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { seen, host: `127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

test.each(["HTTP_PROXY", "http_proxy"])("%s carries plain requests, unless NO_PROXY names the host", async (name) => {
  const { seen, host } = await startProxy();
  vi.stubEnv(name, `http://me:pw@${host}`);
  expect((await play(rightAnswer)).rollout.reward).toBe(1);
  expect(seen).toEqual([expect.stringMatching(`^POST http://.*/v1/chat/completions Basic ${btoa("me:pw")}$`)]);
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  expect((await play(rightAnswer)).rollout.reward).toBe(1);
  expect(seen).toHaveLength(1);
});

test("HTTPS_PROXY is asked for a tunnel, and is named when that fails", async () => {
  const { seen, host } = await startProxy();
  const target = new URL((await endpointFor(rightAnswer)).url).host;
  vi.stubEnv("HTTPS_PROXY", `http://me:secret@${host}`);
  const { error } = await play(rightAnswer, { base_url: `https://${target}/v1`, retries: 0 });
  expect(seen).toEqual([`CONNECT ${target}`]);
  expect(error.message).toMatch(/403.*Check the proxy in HTTPS_PROXY/s);
  expect(error.message).not.toContain("secret");
});

test("a proxy that is no address is bad input", async () => {
  vi.stubEnv("HTTPS_PROXY", "127.0.0.1:1");
  expect((await play(rightAnswer)).error).toMatchObject({
    name: "InputError",
    message: expect.stringContaining("HTTPS_PROXY must be"),
  });
});

test("a name and password in the base URL are sent as basic authentication", async () => {
  const { url, requests } = await endpointFor(rightAnswer);
  await play(rightAnswer, { base_url: url.replace("//", "//me:p%40ss@") });
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
});
