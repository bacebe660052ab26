import { describe, expect, test } from "vitest";
import { partOf } from "../../../src/core/content.js";
import { add, agent, counter, delta, events, inTurn, play, refusal } from "../toys.js";

const answered = (usage: object) => ({
  status: 200,
  body: { choices: [{ message: { content: "0" }, finish_reason: "stop" }], usage },
});

test.each([
  {
    refuses:
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    settings: { max_tokens: 50 },
    accepts: (body) => body.max_completion_tokens === 50 && !("max_tokens" in body),
  },
  { refuses: "Unknown parameter: 'stream_options'", accepts: (body) => body.stream && !body.stream_options },
  {
    refuses: "Encrypted content is not supported with this model.",
    settings: { provider: "openai-responses" },
    accepts: (body) => !body.include,
  },
  {
    refuses: "Your organization must be verified to generate reasoning summaries.",
    settings: { provider: "openai-responses", reasoning_effort: "low" },
    accepts: ({ reasoning }) => reasoning.effort === "low" && !reasoning.summary,
  },
  {
    refuses: "thinking.adaptive.display: Extra inputs are not permitted",
    settings: { provider: "anthropic", reasoning_effort: "low" },
    accepts: ({ thinking }) => thinking.type === "adaptive" && !thinking.display,
  },
])("a server is believed once when it says: $refuses", async ({ refuses, settings, accepts }) => {
  const script = ({ body }) => (accepts(body) ? "0" : refusal(400, { message: refuses }));
  const { summary, requests } = await play(script, { ...settings, repeats: 4, concurrency: 2, retries: 0 });
  expect(summary).toMatchObject({ scored: 4, mean_reward: 1, retries: 0 });
  expect(requests).toHaveLength(6);
});

test("an empty reasoning_content goes back, and one that never came is supplied when the server asks", async () => {
  const call = { id: "a", function: { name: "add", arguments: '{"amount":5}' } };
  const empty = await agent(inTurn(events(delta({ reasoning_content: "", tool_calls: [call] }, "tool_calls"))));
  expect(empty.requests[1].body.messages[2].reasoning_content).toBe("");

  const message = "The reasoning_content in the thinking mode must be passed back to the API.";
  const lacks = (sent) => sent.role === "assistant" && !sent.reasoning_content;
  const { rollout } = await agent(({ body }) =>
    body.messages.some(lacks) ? refusal(400, { message }) : add({ amount: 5 }),
  );
  expect(rollout).toMatchObject({ reward: 1, retries: 0, notices: 0 });
});

test("Anthropic is asked to show its thinking", async () => {
  const { requests } = await play(() => "0", { provider: "anthropic", reasoning_effort: "high" });
  expect(requests[0].body.thinking).toEqual({ type: "adaptive", display: "summarized" });
});

test.each([
  { where: "only in the total", usage: { completion_tokens: 24, total_tokens: 996 }, output: 596, reasoning: 572 },
  {
    where: "beside the output",
    usage: { completion_tokens: 500, total_tokens: 996, completion_tokens_details: { reasoning_tokens: 96 } },
    output: 596,
    reasoning: 96,
  },
  {
    where: "beside it, with no total",
    usage: { completion_tokens: 24, reasoning_tokens: 572 },
    output: 596,
    reasoning: 572,
  },
  {
    where: "inside the output",
    usage: { completion_tokens: 596, total_tokens: 996, completion_tokens_details: { reasoning_tokens: 572 } },
    output: 596,
    reasoning: 572,
  },
])("reasoning that is counted $where is logged once", async ({ usage, output, reasoning }) => {
  const { rollout } = await play(() => answered({ prompt_tokens: 400, ...usage }));
  expect(rollout.tokens).toEqual({ input: 400, cached: 0, output, reasoning });
});

describe("the Responses API", () => {
  const provider = "openai-responses";
  const said = (text: string, phase?: string) => ({ type: "message", role: "assistant", phase, content: [{ text }] });
  const done = (item: object) => ({ type: "response.output_item.done", item });
  const completed = (...output: object[]) => ({ type: "response.completed", response: { output } });

  test("stores nothing, and takes tools with optional parameters", async () => {
    const { requests } = await agent(() => "Done.", { provider, reasoning_effort: "high" });
    expect(requests[0].body).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      reasoning: { effort: "high", summary: "auto" },
      tools: [{ type: "function", name: "add", parameters: { type: "object" }, strict: false }],
    });
  });

  test.each([
    { why: "has no last event", last: "[DONE]", error: /broke off/ },
    { why: "has failed", last: { type: "response.failed", response: { error: { message: "Oops" } } }, error: /Oops/ },
    { why: "ends in an error", last: { type: "error", code: "server_error", message: "Oops" }, error: /Oops/ },
    { why: "is incomplete for no reason", last: { type: "response.incomplete", response: {} }, error: /gave up/ },
    {
      why: "is filtered",
      last: { type: "response.incomplete", response: { incomplete_details: { reason: "content_filter" } } },
      error: /content filter/,
    },
  ])("a stream that $why is unscored", async ({ last, error }) => {
    const { rollout } = await play(() => events(done(said("0")), last), { provider, retries: 0 });
    expect(rollout).toMatchObject({ outcome: "unscored", error: expect.stringMatching(error) });
  });

  test("items that the last event does not repeat still count", async () => {
    expect((await play(() => events(done(said("0")), completed()), { provider })).rollout.reward).toBe(1);
  });

  test("commentary does not end an episode, and goes back with its phase", async () => {
    const script = inTurn(events(completed(said("I will add.", "commentary"))), add({ amount: 10 }));
    const { rollout, requests } = await agent(script, { provider });
    expect(rollout).toMatchObject({ reward: 1, notices: 1 });
    expect(requests[1].body.input[2].phase).toBe("commentary");
  });

  test("reasoning that the API would refuse does not go back", async () => {
    const script = inTurn({ reasoning: "cut", truncated: true }, { reasoning: "bare", ...add({ amount: 1 }) });
    const sealed = await agent(script, { provider });
    expect(JSON.stringify(sealed.requests[1].body.input)).not.toContain("rs_0");
    const unsealed = await agent(script, { provider, extra_body: { include: null } });
    expect(JSON.stringify(unsealed.requests[2].body.input)).not.toContain('"id"');
  });
});

describe("pictures and files", () => {
  const text = { type: "text", text: "Read these." } as const;
  const picture = partOf({ mediaType: "image/png", base64: "UE5H" });
  const file = partOf({ mediaType: "application/pdf", base64: "UERG", filename: "w2.pdf" });
  const plain = counter();
  const environment = {
    ...plain,
    async start(id: string) {
      const episode = await plain.start(id);
      return { ...episode, task: { ...episode.task, prompt: [{ role: "user", content: [text, picture, file] }] } };
    },
  };

  test.each([
    { provider: "openai", parts: [text, picture, file] },
    {
      provider: "openai-responses",
      parts: [
        { type: "input_text", text: "Read these." },
        { type: "input_image", image_url: "data:image/png;base64,UE5H", detail: "auto" },
        { type: "input_file", filename: "w2.pdf", file_data: "data:application/pdf;base64,UERG" },
      ],
    },
    {
      provider: "anthropic",
      parts: [
        text,
        { type: "image", source: { type: "base64", media_type: "image/png", data: "UE5H" } },
        { type: "document", title: "w2.pdf", source: { type: "base64", media_type: "application/pdf", data: "UERG" } },
      ],
    },
  ])("reach $provider in its own shape, also after a restart", async ({ provider, parts }) => {
    const script = inTurn(add({ amount: 1 }), refusal(400, "prompt is too long"));
    const { requests } = await agent(script, { environment, provider });
    for (const { body } of [requests[0], requests[2]]) {
      expect((body.messages ?? body.input)[0].content.slice(0, 3)).toMatchObject(parts);
    }
    expect(requests[2].messages.at(-1).text).toContain("context window filled up");
  });
});
