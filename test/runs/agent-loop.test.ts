import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { add, agent, counter, delta, EVERY_WIRE, events, inTurn } from "./toys.js";

const results = (rollout) => rollout.transcript.filter(({ role }) => role === "tool");
const TOO_LONG = { status: 400, body: { error: { message: "prompt is too long" } } };

describe.each(EVERY_WIRE)("$provider, stream $stream", (wire) => {
  test("tools are called in order until the task is finished, and each step's reward is saved", async () => {
    const two = {
      reasoning: "plan",
      text: "Adding.",
      toolCalls: [3, -1].map((amount) => add({ amount }).toolCalls[0]),
    };
    const { rollout, requests, folder } = await agent(inTurn(two, add({ amount: 8 })), wire);
    expect(rollout).toMatchObject({ outcome: "scored", reward: 1, tokens: { input: 200, output: 20 } });
    expect(results(rollout).map(({ reward, score }) => [reward, score])).toEqual([
      [3, 0.3],
      [-1, 0.2],
      [8, 1],
    ]);
    expect([...readFileSync(join(folder, rollout.workspace))]).toEqual([10]);
    expect(requests.map(({ tools }) => tools)).toEqual([["add"], ["add"]]);

    const sent = requests[1].body.messages;
    if (wire.provider === "openai") {
      expect(sent.slice(2)).toMatchObject([
        { content: "Adding.", reasoning_content: "plan", tool_calls: [{ id: "call_0_0" }, { id: "call_0_1" }] },
        { role: "tool", tool_call_id: "call_0_0", content: "total 3" },
        { role: "tool", tool_call_id: "call_0_1", content: "total 2" },
      ]);
    } else if (wire.provider === "openai-responses") {
      expect(requests[1].body.input.slice(2)).toMatchObject([
        { type: "reasoning", id: "rs_0", encrypted_content: "sealed:plan", summary: [{ text: "plan" }] },
        { type: "message", id: "msg_0", content: [{ text: "Adding." }] },
        { type: "function_call", id: "fc_call_0_0", call_id: "call_0_0", arguments: '{"amount":3}' },
        { type: "function_call", call_id: "call_0_1" },
        { type: "function_call_output", call_id: "call_0_0", output: "total 3" },
        { type: "function_call_output", call_id: "call_0_1", output: "total 2" },
      ]);
    } else {
      expect(sent[1].content).toEqual([
        { type: "thinking", thinking: "plan", signature: "signed:plan" },
        { type: "text", text: "Adding." },
        { type: "tool_use", id: "call_0_0", name: "add", input: { amount: 3 } },
        { type: "tool_use", id: "call_0_1", name: "add", input: { amount: -1 } },
      ]);
      expect(sent[2].content).toMatchObject([
        { type: "tool_result", tool_use_id: "call_0_0" },
        { type: "tool_result", tool_use_id: "call_0_1", cache_control: { type: "ephemeral" } },
      ]);
    }
  });

  test("a call that the token limit cut short is not run", async () => {
    const { rollout } = await agent(inTurn({ ...add({ amount: 5 }), truncated: true }, add({ amount: 1 })), wire);
    expect(results(rollout)[0]).toMatchObject({ is_error: true, content: expect.stringContaining("cut off") });
    expect(rollout).toMatchObject({ reward: 0.1, truncation: null });
  });

  test("a full context starts afresh from the prompt and a recap, with the score intact", async () => {
    const script = ({ messages }) =>
      messages.length > 12 ? TOO_LONG : { reasoning: "private", ...add({ amount: 1, say: "x".repeat(300) }) };
    const { rollout, requests } = await agent(script, wire);
    expect(rollout).toMatchObject({ outcome: "scored", reward: 1 });
    expect(results(rollout)).toHaveLength(10);
    const fresh = requests[7];
    expect(fresh.turn).toBe(0);
    expect(fresh.messages.at(-1).text).toMatch(/context window filled up.*\[result of add\] x+$/s);
    expect(JSON.stringify(fresh.body)).not.toContain("private");
  });
});

test.each(["openai", "openai-responses", "anthropic"])(
  "malformed calls are answered, and not sent back broken, on %s",
  async (provider) => {
    const script = inTurn(add('{"amount": 3'), add("[1]"), add({}, "subtract"), add(""), add({ amount: 10 }));
    const { rollout, requests } = await agent(script, { provider });
    expect(results(rollout).map(({ is_error }) => is_error)).toEqual([true, true, true, false, false]);
    expect(rollout.transcript[2].tool_calls[0].arguments).toBe('{"amount": 3');
    expect(JSON.stringify(requests.at(-1).body)).not.toMatch(/amount|\[1\]/);
    expect(rollout.reward).toBe(1);
  },
);

test("signatures in OpenAI-compatible streams go back whole, and calls without numbers or ids stay apart", async () => {
  const detail = (fields) => delta({ reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
  const call = (fields) => delta({ tool_calls: [{ function: { name: "add", arguments: '{"amount":1}' }, ...fields }] });
  const extra_content = { google: { thought_signature: "g" } };
  const stream = events(
    ...[{ text: "a" }, { text: "b" }, { signature: "s" }].map(detail),
    call({ extra_content }),
    call({}),
    delta({}, "stop"),
    "[DONE]",
  );
  const { rollout, requests } = await agent(inTurn(stream));
  const sent = requests[1].body.messages[2];
  expect(sent.reasoning_details).toEqual([{ type: "reasoning.text", index: 0, text: "ab", signature: "s" }]);
  expect(sent.tool_calls[0].extra_content).toEqual(extra_content);
  expect(new Set(sent.tool_calls.map(({ id }) => id)).size).toBe(2);
  expect(rollout.reward).toBe(0.2);
});

test.each([
  { limits: { max_turns: 3 }, truncation: "max_turns", reward: 0.3 },
  { limits: { max_total_tokens: 200 }, truncation: "max_total_tokens", reward: 0.2 },
  { limits: { max_time: 0.01 }, truncation: "max_time", reward: 0.1 },
])("$truncation ends the episode, and the work so far counts", async ({ limits, truncation, reward }) => {
  const { rollout } = await agent(() => add({ amount: 1, wait: 20 }), limits);
  expect(rollout).toMatchObject({ outcome: "model_fault", truncation, end_reason: truncation, reward });
});

test("a cut-off reply is told to carry on, but not for ever", async () => {
  const { rollout, requests } = await agent(() => ({ text: "and", truncated: true }));
  expect(requests[1].messages.at(-1).text).toMatch(/Carry on/);
  expect([rollout.truncation, requests.length]).toEqual(["max_tokens", 3]);
});

test("where not even a fresh context fits, the episode is cut off and graded", async () => {
  const { rollout } = await agent(({ index }) => (index === 0 ? add({ amount: 4 }) : TOO_LONG));
  expect(rollout).toMatchObject({ truncation: "context", reward: 0.4 });
});

test.each([
  { status: 400, body: { error: { message: "Failed to call a function.", code: "tool_use_failed" } } },
  { status: 500, body: { error: "error parsing tool call: raw='the context window'" } },
  events({ error: { code: 500, message: "Failed to parse input at pos 0: <tool_call>" } }),
])("a call that the server could not parse is answered, but not for ever: %#", async (unparsed) => {
  const { rollout, requests } = await agent(({ index }) => (index % 4 === 3 ? add({ amount: 5 }) : unparsed));
  expect(rollout).toMatchObject({ outcome: "scored", reward: 1 });
  expect(requests[2].messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(requests[2].messages[1].text).toMatch(/^0\n\nNothing was run.*Nothing was run/s);

  const broken = await agent(() => unparsed, { max_turns: 2 });
  expect([broken.rollout.outcome, broken.requests.length]).toEqual(["unscored", 6]);
});

test("half a surrogate pair in a tool's output is not sent", async () => {
  const { requests } = await agent(inTurn(add({ say: "cut \ud83d" })));
  expect(requests[1].messages.at(-1).text).toBe("cut \ufffd");
});

test.each([
  { whose: "the provider's", fault: { status: 500 }, error: "HTTP 500" },
  { whose: "our", fault: add({ fault: true }), error: "the grader broke" },
  { whose: "the account's", fault: { status: 402 }, error: "out of credit" },
])("$whose fault mid-episode leaves it unscored and closed, with its transcript", async ({ fault, error }) => {
  const environment = counter();
  const { rollout } = await agent(inTurn(add({ amount: 9 }), fault), { environment, retries: 0 });
  expect(rollout).toMatchObject({ outcome: "unscored", reward: null, error: expect.stringContaining(error) });
  expect(results(rollout)).toHaveLength(1);
  expect(environment.open.size).toBe(0);
});
