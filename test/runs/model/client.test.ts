import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { apiKeyOf, endpointOf } from "../../../src/runs/model/endpoint.js";
import { faultFromResponse } from "../../../src/runs/model/read-error.js";
import { delta, EVERY_WIRE, endpointFor, events, play, rightAnswer, SOON } from "../toys.js";

afterEach(() => vi.unstubAllEnvs());

describe.each(EVERY_WIRE)("$provider, stream $stream", (wire) => {
  test("a reply is graded, with its reasoning apart and its tokens counted", async () => {
    vi.stubEnv("TOY_KEY", "sk-toy-0123456789");
    const settings = { ...wire, api_key_var: "TOY_KEY", max_tokens: 50, temperature: 0, extra_body: { top_k: 3 } };
    const { rollout, requests } = await play(() => ({ text: "0", reasoning: "hm, 7 😀?" }), settings);
    expect(rollout).toMatchObject({ outcome: "scored", reward: 1, tokens: { input: 100, output: 10 } });
    expect(rollout.transcript.at(-1)).toEqual({ role: "assistant", content: "0", reasoning: "hm, 7 😀?" });
    const [{ body, headers, messages }] = requests;
    expect(body).toMatchObject({ model: "scripted", temperature: 0, top_k: 3 });
    expect(body.max_tokens ?? body.max_output_tokens).toBe(50);
    expect(messages.map(({ text }) => text)).toEqual(["The rules.", "0"]);
    expect(headers["x-api-key"] ?? headers.authorization).toMatch(/^(Bearer )?sk-toy-0123456789$/);
  });

  test.each([
    { why: "cut off in its reasoning", reply: { reasoning: "0", truncated: true }, truncation: "max_tokens" },
    { why: "cut off before any text", reply: { truncated: true }, truncation: "max_tokens" },
    { why: "with an answer in its reasoning only", reply: { reasoning: "0" }, truncation: null },
  ])("a reply $why is the model's fault, and counts", async ({ reply, truncation }) => {
    const { rollout, summary, requests } = await play(() => reply, wire);
    expect(rollout).toMatchObject({ outcome: "model_fault", reward: 0, truncation });
    expect(summary).toMatchObject({ scored: 1, complete: true, truncated: truncation ? 1 : 0 });
    expect(requests).toHaveLength(1);
  });

  test.each([
    { why: "is empty", reply: { text: null }, error: /empty/ },
    { why: "hangs half-way", reply: { text: "0", breakOff: "hang" }, error: /did not advance/, timeout: 0.2 },
    { why: "is dropped half-way", reply: { text: "0", breakOff: "drop" }, error: /connection broke/ },
    { why: "is a web page", reply: { status: 200, body: "<html>" }, error: /unreadable response/ },
    { why: "is an error under 200", reply: { status: 200, body: { error: { message: "busy" } } }, error: /busy/ },
  ])("a reply that $why is unscored", async ({ reply, error, timeout }) => {
    const { rollout, summary } = await play(() => reply, { ...wire, retries: 0, timeout });
    expect(rollout).toMatchObject({ outcome: "unscored", reward: null, error: expect.stringMatching(error) });
    expect(summary).toMatchObject({ scored: 0, unscored: 1, mean_reward: null, complete: false });
  });
});

test("faults are retried, up to a bound", async () => {
  const faults = [{ text: "" }, { status: 529, headers: SOON }, { status: 429, headers: SOON }];
  expect((await play(({ index }) => faults[index] ?? "0")).rollout.reward).toBe(1);
  const down = await play(() => ({ status: 500, headers: SOON }), { retries: 3 });
  expect(down.requests).toHaveLength(4);
  expect(down.summary.errors).toEqual([{ error: "HTTP 500: scripted failure", count: 1 }]);
});

test("a kept connection that the server has closed costs no retry", async () => {
  const hangUp = { raw: (response) => response.destroy() };
  const settings = { selection: { num_tasks: 2 }, concurrency: 1, retries: 0 };
  const once = await play((request) => (request.index === 1 ? hangUp : rightAnswer(request)), settings);
  expect([once.summary.scored, once.requests.length]).toEqual([2, 3]);
  const always = await play((request) => (request.index >= 1 ? hangUp : rightAnswer(request)), settings);
  expect([always.summary.unscored, always.requests.length]).toEqual([1, 3]);
});

test("Retry-After holds back every request", async () => {
  const times: number[] = [];
  const script = (request) => {
    times.push(Date.now());
    return request.index === 0 ? { status: 429, headers: { "retry-after": "0.3" } } : rightAnswer(request);
  };
  await play(script, { selection: { num_tasks: 2 }, concurrency: 1, retries: 0 });
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(300);
  const date = new Date(Date.now() + 60_000).toUTCString();
  expect(faultFromResponse(429, { "retry-after": date }, "").retryAfterMs).toBeGreaterThan(30_000);
});

test("a rate limit uses up no retries while other requests get through", async () => {
  let others = 0;
  const script = (request) => {
    if (rightAnswer(request) === "0" && others < 20) return { status: 429, headers: { "retry-after-ms": "20" } };
    others += 1;
    return rightAnswer(request);
  };
  const { summary } = await play(script, { selection: { num_tasks: 21 }, concurrency: 2, retries: 3 });
  expect(summary.scored).toBe(21);
});

test.each([
  { status: 401, body: { error: { message: "Incorrect API key" } }, name: "InputError" },
  { status: 404, body: { error: { code: "model_not_found" } }, name: "InputError" },
  { status: 400, body: { error: { message: "x is not a valid model ID" } }, name: "InputError" },
  { status: 308, headers: { location: "/elsewhere" }, name: "InputError" },
  { status: 429, body: { error: { code: "insufficient_quota" } }, name: "HostError" },
  { status: 429, headers: { "retry-after": "86400" }, name: "HostError" },
])("the run stops at once on $status $body $headers", async ({ name, ...response }) => {
  const { error, requests, rollouts } = await play(() => response, { selection: { num_tasks: 50 }, concurrency: 1 });
  expect(error.name).toBe(name);
  expect([requests.length, rollouts.length]).toEqual([1, 0]);
});

test("a refused request, or a task too long for the model, costs only that rollout", async () => {
  const refusals = ["bad request", "prompt is too long"].map((error) => ({ status: 400, body: { error } }));
  const script = (request) => refusals[rightAnswer(request)] ?? rightAnswer(request);
  const { summary, requests } = await play(script, { selection: { num_tasks: 3 }, concurrency: 1 });
  expect(summary).toMatchObject({ scored: 1, unscored: 2, mean_reward: 1 });
  expect(summary.errors[1].error).toMatch(/does not fit the model's context/);
  expect(requests).toHaveLength(3);
});

test("an outage, or a server that was never there, stops the run", async () => {
  const outage = await play(() => ({ status: 500 }), { selection: { num_tasks: 999 }, concurrency: 1, retries: 0 });
  expect(outage.error.message).toMatch(/100 unscored rollouts in a row/);
  const gone = await endpointFor(rightAnswer);
  await gone.close();
  expect((await play(rightAnswer, { base_url: gone.url, retries: 0 })).error.message).toMatch(/cannot connect/);
});

test("keep-alives do not hide a hang, and a slow reply that advances is waited for", async () => {
  const trickle = (line: string, count: number) => ({
    raw(response) {
      response.writeHead(200, { "content-type": "text/event-stream" });
      let sent = 0;
      const end = `data: ${JSON.stringify(delta({ content: "0" }, "stop"))}\n\n`;
      const timer = setInterval(() => (sent++ < count ? response.write(line) : response.end(end)), 20);
      response.on("close", () => clearInterval(timer));
    },
  });
  const thought = `data: ${JSON.stringify(delta({ reasoning: "." }))}\n\n`;
  const nothings = [{}, { tool_calls: [] }, { tool_calls: [{ index: 0, function: {} }] }, { reasoning_details: [] }];
  const idle = [...nothings, { content: [], reasoning_content: "" }].map(
    (fields) => `data: ${JSON.stringify(delta(fields))}\n\n`,
  );
  const [hung, slow] = await Promise.all([
    play(() => trickle(`: processing\n\n${idle.join("")}`, Infinity), {
      timeout: 0.2,
      retries: 0,
    }),
    play(() => trickle(thought, 100), { timeout: 1.5, retries: 0 }),
  ]);
  expect([hung.rollout.reward, slow.rollout.reward]).toEqual([null, 1]);
});

test.each([
  { why: "ends early", payloads: [delta({ content: "0" })] },
  { why: "ends in an error", payloads: [delta({ content: "0" }), { error: { message: "upstream" } }, "[DONE]"] },
  { why: "is aborted by the server", payloads: [delta({ content: "0" }, "abort"), "[DONE]"] },
  { why: "is filtered", payloads: [delta({ content: "0" }, "content_filter"), "[DONE]"] },
  { why: "has the wrong shape", payloads: [delta({ content: 7 }, "stop"), "[DONE]"] },
])("a stream that $why is unscored, whatever it held", async ({ payloads }) => {
  expect((await play(() => events(...payloads), { retries: 0 })).rollout.outcome).toBe("unscored");
});

test("a reply that Anthropic's filter stopped is unscored", async () => {
  const body = { content: [{ type: "text", text: "1" }], stop_reason: "refusal" };
  const { rollout } = await play(() => ({ status: 200, body }), { provider: "anthropic" });
  expect(rollout).toMatchObject({ outcome: "unscored", error: expect.stringContaining("content filter") });
});

test("of several replies in one stream, the first is graded", async () => {
  const other = { choices: [{ index: 1, delta: { content: "7" }, finish_reason: "length" }] };
  const { rollout } = await play(() => events(other, delta({ content: "0" }, "stop"), other, "[DONE]"));
  expect(rollout).toMatchObject({ outcome: "scored", reward: 1 });
});

test("without tools, a reply that the server could not parse is asked for again", async () => {
  const unparsed = { status: 500, body: { error: "Failed to parse input at pos 3" }, headers: SOON };
  expect((await play(({ index }) => (index === 0 ? unparsed : "0"))).rollout.reward).toBe(1);
});

test.each([
  { reasoning: "why", content: "0" },
  { reasoning: "why", reasoning_content: "why", content: "0" },
  { reasoning_details: [{ type: "reasoning.text", text: "why" }], content: "0" },
  { content: [{ thinking: [{ text: "why" }] }, { text: "0" }] },
])("reasoning is found in %j", async (message) => {
  const { rollout } = await play(() => ({ status: 200, body: { choices: [{ message, finish_reason: "stop" }] } }));
  expect(rollout.transcript.at(-1)).toEqual({ role: "assistant", content: "0", reasoning: "why" });
});

test("Anthropic's cached tokens count as input", async () => {
  const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 9 };
  const body = { content: [{ type: "text", text: "0" }], stop_reason: "end_turn", usage };
  const { rollout } = await play(() => ({ status: 200, body }), { provider: "anthropic" });
  expect(rollout.tokens).toEqual({ input: 321, output: 9, cached: 20, reasoning: 0 });
});

test("no secret reaches the folder, even when the endpoint repeats it", async () => {
  vi.stubEnv("TOY_KEY", "sk-secret-0123456789");
  const { url } = await endpointFor(({ index, headers }) =>
    index === 0 ? `${headers.authorization}` : { status: 400, body: `${headers.authorization} secret-in-query` },
  );
  const base_url = `${url.replace("//", "//user:secret-password@")}?token=secret-in-query`;
  const { folder, summary } = await play(rightAnswer, { base_url, api_key_var: "TOY_KEY", repeats: 2 });
  expect(summary).toMatchObject({ scored: 1, unscored: 1 });
  for (const file of readdirSync(folder).filter((name) => name.includes("."))) {
    expect(readFileSync(join(folder, file), "utf8")).not.toContain("secret");
  }
});

test("hosted endpoints are recognised, and need their key", () => {
  for (const name of ["OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY"]) vi.stubEnv(name, "");
  expect(endpointOf({ model: "claude-x" }).provider).toBe("anthropic");
  expect(endpointOf({ model: "claude-x", base_url: "http://127.0.0.1:1/v1" }).provider).toBe("openai");
  expect(() => apiKeyOf({ model: "gpt" })).toThrow("OPENAI_API_KEY is not set");
  expect(() => apiKeyOf({ model: "gpt", api_key_var: "gsk_pastedKey" })).toThrow(/^the variable named by/);
  expect(() => endpointOf({ base_url: "localhost:8000" })).toThrow("whole http or https address");
});
