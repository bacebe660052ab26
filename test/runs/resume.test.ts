import { expect, test } from "vitest";
import { echo, play, rightAnswer } from "./toys.js";

const run = { selection: { num_tasks: 4 }, repeats: 2, max_tokens: 99, retries: 0 };
const flaky = (request) => (rightAnswer(request) === "1" ? { status: 500 } : "0");

test("a resumed run plays only what is unscored, with its own settings, at a new address", async () => {
  const first = await play(flaky, run);
  expect(first.summary).toMatchObject({ scored: 6, unscored: 2, complete: false });

  const second = await play(rightAnswer, { resume: first.folder, model: undefined });
  expect(second.requests.map((request) => [rightAnswer(request), request.body.max_tokens])).toEqual([
    ["1", 99],
    ["1", 99],
  ]);
  expect(second.summary).toMatchObject({ scored: 8, unscored: 0, complete: true, exact_rate: 0.5 });
  expect(second.rollouts).toHaveLength(8);

  const third = await play(rightAnswer, { resume: first.folder, ...run });
  expect(third.requests).toEqual([]);
  expect(third.summary).toEqual(second.summary);
});

test.each([
  [{ model: "other" }, 'model was "scripted" and is now "other"'],
  [{ max_tokens: 100 }, "max-tokens was 99 and is now 100"],
  [{ temperature: 1 }, "temperature was not set"],
  [{ policy: "oracle", model: undefined }, "policy was not set"],
  [{ repeats: 3 }, "repeats was 2"],
  [{ selection: { num_tasks: 5 } }, "num-tasks was 4"],
  [{ environment: { ...echo(), version: "2" } }, "that run is of toy 1"],
  [{ environment: { ...echo(), select: (given) => ({ ...echo().select(given), idAt: () => "x" }) } }, "other tasks"],
])("resuming is refused, and changes nothing: %#", async (change, message) => {
  const first = await play(flaky, run);
  const { error, rollouts } = await play(rightAnswer, { resume: first.folder, ...change });
  expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
  expect(rollouts).toEqual(first.rollouts);
});

test("an interrupted run keeps what had ended, and says how much is missing", async () => {
  const interrupt = new AbortController();
  const script = (request) => {
    if (request.index < 3) return rightAnswer(request);
    interrupt.abort();
    return { text: "0", breakOff: "hang" };
  };
  const { summary } = await play(script, { ...run, concurrency: 1, signal: interrupt.signal });
  expect(summary).toMatchObject({ scored: 3, unscored: 0, missing: 5, complete: false });
});

test("no more rollouts are under way than asked for", async () => {
  const environment = echo();
  const underWay: number[] = [];
  await play(() => String(underWay.push(environment.open.size)), { ...run, environment, concurrency: 3 });
  expect(Math.max(...underWay)).toBe(3);
});
