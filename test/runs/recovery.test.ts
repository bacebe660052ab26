/** Faults in the middle of a tool episode. A brief one costs nothing, and a lasting one is never a score. */
import { describe, expect, test } from "vitest";
import { formatSummary } from "../../src/cli/summary-text.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { reportRuns } from "../../src/report/report.js";
import { add, agent, delta, EVERY_WIRE, events, inTurn, play, refusal, stream } from "./toys.js";

const [FIRST, LAST] = [add({ amount: 4 }), add({ amount: 6 })];
const SOME_TEXT = delta({ content: "Let me" });
const line = (payload: object) => `data: ${JSON.stringify(payload)}\n\n`;
const [BEGUN, STOPPED] = [line(SOME_TEXT), line(delta({}, "stop"))];
const whole = (choice: object) => ({ status: 200, body: { choices: [{ message: { content: "Let me" }, ...choice }] } });
const lasting = (fault: object) => (request) => (request.index === 0 ? FIRST : fault);
const UNSCORED = { outcome: "unscored", reward: null, end_reason: "fault" };

describe.each([
  { why: "[DONE] with no finish reason", fault: events(SOME_TEXT, "[DONE]") },
  { why: "a whole reply with no finish reason", fault: whole({ finish_reason: null }) },
  { why: "an unknown finish reason", fault: whole({ finish_reason: "preempted" }) },
  { why: "a stop after an abort", fault: events(delta({ content: "Let me" }, "abort"), delta({}, "stop")) },
  { why: "a stop that hides an error", fault: whole({ finish_reason: "stop", native_finish_reason: "network_error" }) },
  { why: "an error field", fault: stream(`${BEGUN}error: {"message":"no slot"}\n\n${STOPPED}data: [DONE]\n\n`) },
  { why: "an error event", fault: stream(`${BEGUN}event: error\ndata: upstream went away\n\n${STOPPED}`) },
  { why: "an error object", fault: events(SOME_TEXT, { object: "error", message: "died" }, delta({}, "stop")) },
  { why: "bare JSON after the stop", fault: stream(`${BEGUN}${STOPPED}{\n  "error": {"code": 503}\n}`) },
  {
    why: "a shared cache that is full",
    fault: refusal(500, { code: 500, message: "Context size has been exceeded." }),
  },
  { why: "a rate limit with status 413", fault: refusal(413, { code: "rate_limit_exceeded", message: "Too large" }) },
  { why: "a stray 400", fault: refusal(400, { message: "could not read the body" }) },
  { why: "a stray 400 that names a setting", fault: refusal(400, { message: "bad temperature" }) },
  { why: "an empty reply that no model wrote", fault: { outputTokens: 0 } },
])("$why", ({ fault }) => {
  test("is retried with the history whole", async () => {
    const { rollout, requests } = await agent(inTurn(FIRST, fault, LAST));
    expect(rollout).toMatchObject({ reward: 1, end_reason: "finished", retries: 1, notices: 0 });
    expect(requests[2].body).toEqual(requests[1].body);
  });

  test("leaves the episode unscored if it lasts", async () => {
    expect((await agent(lasting(fault), { retries: 0 })).rollout).toMatchObject(UNSCORED);
  });
});

test.each([
  refusal(500, { message: "Context size has been exceeded." }),
  refusal(400, { message: "could not read the body" }),
  refusal(404, "no healthy upstream"),
])("three times $body in a row lose nothing", async (fault) => {
  const { rollout } = await agent(inTurn(FIRST, fault, fault, fault, LAST));
  expect(rollout).toMatchObject({ reward: 1, retries: 3, notices: 0 });
});

const MALFORMED = "function_call_filter: MALFORMED_FUNCTION_CALL";

describe.each([
  { why: "thinking in its text, and no more", reply: { text: "<think>Add 6.</think>\n" }, told: /no tool call/ },
  { why: "thinking that never ends", reply: { text: "<think>Add 6." }, told: /no tool call/ },
  { why: "a malformed call after text", reply: whole({ finish_reason: MALFORMED }), told: /could not be parsed/ },
  { why: "a malformed call alone", reply: events(delta({}, MALFORMED), "[DONE]"), told: /could not be parsed/ },
  {
    why: "a malformed call that a router reports as an error",
    reply: whole({ finish_reason: "error", native_finish_reason: "MALFORMED_FUNCTION_CALL" }),
    told: /could not be parsed/,
  },
  { why: "calls that never came", reply: whole({ finish_reason: "tool_calls" }), told: /could not be parsed/ },
  { why: "a call left in its text", reply: { text: 'Adding.\n<tool_call>{"name"' }, told: /could not be parsed/ },
])("a reply with $why", ({ reply, told }) => {
  test("is answered with a notice", async () => {
    const { rollout, requests } = await agent(inTurn(FIRST, reply, LAST));
    expect(rollout).toMatchObject({ reward: 1, retries: 0, notices: 1 });
    expect(requests[2].messages.at(-1)).toEqual({ role: "user", text: expect.stringMatching(told) });
  });

  test("gets five in a row at most", async () => {
    expect((await agent(lasting(reply))).rollout).toMatchObject({ ...UNSCORED, notices: 5 });
  });
});

test.each(EVERY_WIRE)(
  "reasoning alone, or silence, does not end an episode on $provider, stream $stream",
  async (wire) => {
    const { rollout } = await agent(inTurn(FIRST, { reasoning: "Add 6." }, {}, add({ amount: 1 }), "Done."), wire);
    expect(rollout).toMatchObject({ outcome: "scored", reward: 0.5, end_reason: "done", notices: 2 });
  },
);

test.each([
  { finish_reason: "content_filter: RECITATION" },
  { finish_reason: "SAFETY" },
  { finish_reason: "stop", provider_specific_fields: { native_finish_reason: "PROHIBITED_CONTENT" } },
])("a reply that ends in %j is unscored at once", async (ending) => {
  const { rollout, requests } = await agent(inTurn(FIRST, whole(ending), LAST));
  expect(rollout).toMatchObject({ ...UNSCORED, error: expect.stringContaining("content filter") });
  expect(requests).toHaveLength(2);
});

test("without tools, a reply that ends in a malformed call is not graded", async () => {
  expect((await play(() => whole({ finish_reason: MALFORMED }), { retries: 0 })).rollout).toMatchObject(UNSCORED);
});

describe("a full window", () => {
  const windowOf = (characters: number, fault: object) => (request) =>
    JSON.stringify(request.body).length > characters ? fault : add({ amount: 1, say: "x ".repeat(1000) });

  test.each([
    refusal(400, { message: "Provider returned error", metadata: { raw: '{"error":"prompt is too long"}' } }),
    refusal(400, { message: "Eingabe zu lang" }),
    refusal(422, {}),
    refusal(500, { message: "Context size has been exceeded." }),
    refusal(500, { message: "assertion failed: n_past < n_max" }),
    events({ error: { message: "E1234" } }),
    { truncated: true, outputTokens: 0 },
  ])("is survived, however the server puts it: %#", async (fault) => {
    const { rollout } = await agent(windowOf(22_000, fault), { retries: 0 });
    expect(rollout).toMatchObject({ outcome: "scored", reward: 1, notices: 1 });
  });

  test("is not made up for ever for a server that refuses every tool result", async () => {
    const script = ({ turn }) => (turn > 0 ? refusal(400, { message: "bad role" }) : add({ amount: 0 }));
    const { rollout } = await agent(script, { retries: 0 });
    expect(rollout).toMatchObject({ ...UNSCORED, error: "HTTP 400: bad role", notices: 3 });
  });
});

test("the summary counts reasons, retries and notices", async () => {
  const script = inTurn(refusal(503, "busy"), { reasoning: "Hm." }, add("{"), add({ amount: 10 }), "Done.");
  const { summary } = await agent(script, { repeats: 2, concurrency: 1 });
  const counts = { end_reasons: { done: 1, finished: 1 }, retries: 1, notices: 2 };
  expect(summary).toMatchObject(counts);
  expect(formatSummary(summary)).toMatch(/ended +1 done, 1 finished\nsetbacks +1 retries, 2 notices/);
});

test("the report reads them from the log", async () => {
  const options = { environment: await loadEnvironment("proration-bench"), selection: { num_tasks: 2 } };
  const { folder } = await play(inTurn(refusal(503, "busy"), { text: "And", truncated: true }), options);
  const { runs } = await reportRuns([folder], { regrade: false });
  expect(runs).toMatchObject([{ end_reasons: { done: 1, max_tokens: 1 }, retries: 1, notices: 0 }]);
});
