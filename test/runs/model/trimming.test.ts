import { expect, test } from "vitest";
import { loadEnvironment } from "../../../src/environments/registry.js";
import { add, agent, EVERY_WIRE, play } from "../toys.js";

const proration = {
  environment: await loadEnvironment("proration-bench"),
  selection: { num_tasks: 3 },
  concurrency: 1,
};
const counting = (inputTokens: number) => () => ({ text: "No idea.", inputTokens });

test.each(EVERY_WIRE)("a prompt trimmed to half stops the run on $provider, stream $stream", async (wire) => {
  const { error, rollouts, requests } = await play(counting(2050), { ...proration, ...wire });
  expect(error.message).toMatch(/trims prompts: it counted 2050 tokens/);
  expect([requests.length, rollouts.length]).toEqual([1, 0]);
});

test.each([
  { why: "a frugal tokenizer", count: 3600 },
  { why: "no count", count: 0 },
  { why: "a count that the user has vouched for", count: 2050, trim_check: false },
])("$why does not", async ({ count, trim_check }) => {
  expect((await play(counting(count), { ...proration, trim_check })).summary.scored).toBe(3);
});

const WORDS = "many plain words ".repeat(100);

test("a count that stops growing with the conversation leaves the episode unscored", async () => {
  const script = ({ turn }) => ({ ...add({ amount: 1, say: WORDS }), inputTokens: Math.min(4096, 3000 + turn * 620) });
  const { error, rollout } = await agent(script);
  expect(error.message).toMatch(/trims prompts: it counted 4096/);
  expect(rollout.outcome).toBe("unscored");
});

test("reasoning that a template drops, and runs of one sign, are not missed", async () => {
  const long = { reasoning: WORDS.repeat(9), text: `<think>${WORDS.repeat(9)}</think>` };
  const script = ({ turn }) => ({
    ...long,
    ...add({ amount: 1, say: "=".repeat(9000) }),
    inputTokens: 2000 + turn * 300,
  });
  expect((await agent(script)).rollout.reward).toBe(1);
});

test("a gateway that takes four characters for a token is not mistaken for one that trims", async () => {
  const script = ({ body }) => ({
    ...add({ amount: 1, say: "1,2,3\n".repeat(500) }),
    inputTokens: Math.round(JSON.stringify(body.messages).length / 4),
  });
  expect((await agent(script)).rollout.reward).toBe(1);
});
