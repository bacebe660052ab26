import { expect, test } from "vitest";
import { faultFromEvent, faultFromResponse } from "../../../src/runs/model/read-error.js";
import { agent } from "../toys.js";
import { REAL_ERRORS } from "./real-errors.js";

const read = (status: number, body: unknown) => faultFromResponse(status, {}, JSON.stringify(body));

test.each(REAL_ERRORS)("$from's $status is $kind: $body.error.message", ({ status, body, kind }) => {
  expect(read(status, body).kind).toBe(kind);
});

test.each(REAL_ERRORS.filter(({ kind }) => kind === "setting" || kind === "quota"))(
  "$from's $kind fault stops the run at once, and says what to change: $flag",
  async ({ status, body, flag = "out of credit" }) => {
    const { error, requests, rollouts } = await agent(() => ({ status, body }), { repeats: 9, concurrency: 1 });
    expect(error.message).toContain(flag);
    expect([requests.length, rollouts.length]).toEqual([1, 0]);
  },
);

test.each([
  { why: "a brief limit worded as a quota", status: 429, body: "You exceeded your current quota", kind: "rate_limit" },
  { why: "a model that is loading", status: 503, body: "model is loading, not found yet", kind: "passing" },
  { why: "a measured overflow under 500", status: 500, body: "maximum context length is 4096 tokens", kind: "context" },
  { why: "an error in a list", status: 400, body: [{ error: { message: "API key not valid" } }], kind: "setup" },
  {
    why: "an echo of the prompt",
    status: 422,
    body: { detail: [{ msg: "No", input: "rate limit" }] },
    kind: "rejected",
  },
  { why: "the model's own words", status: 500, body: "error parsing tool call: 'out of credits'", kind: "bad_call" },
  { why: "nothing at all", status: 400, body: null, kind: "rejected" },
])("$why is $kind", ({ status, body, kind }) => {
  expect(read(status, body).kind).toBe(kind);
});

test("a nested error is read inside a stream too, and its own words are shown", () => {
  const raw = JSON.stringify({ error: { message: "Too big", code: "context_length_exceeded" } });
  expect(faultFromEvent({ error: { message: "Provider returned error", code: 502, metadata: { raw } } })).toMatchObject(
    {
      kind: "context",
      message: "the reply ended in an error: Provider returned error Too big",
    },
  );
});
