/** On a provider's fault, verifiers and Inspect have the outcome of `ledgergym eval`, or mark an error. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadEnvironment } from "../../dist/environments/registry.js";
import { jsonLines } from "../../test/support/cli.js";
import { type ModelRequest, type Script, type Scripted, startEndpoint } from "../../test/support/scripted-endpoint.js";
import { openAiCompletion } from "../../test/support/wire.js";
import { serveForTest, withFlags, workplace } from "./workplace.js";

const environment = await loadEnvironment("tax1040");
const moves = await environment.policy("copy-boxes")(environment.select().idAt(0));
const WORK = moves.map((move) =>
  "tool" in move ? { toolCalls: [{ name: move.tool, input: move.input }] } : move.reply,
);

const LOOK = { toolCalls: [{ name: "progress", input: {} }] };
const refusal = (status: number, message: string, code?: string) => ({ status, body: { error: { message, code } } });
const endingIn = (finish_reason: string | null) => (request) => {
  const body = openAiCompletion(request, { text: "Let me" });
  return { status: 200, body: { ...body, choices: [{ ...body.choices[0], finish_reason }] } };
};

type Step = Scripted | Script;
const perform = (step: Step, request: ModelRequest) => (typeof step === "function" ? step(request) : step);

async function endpointVariables(script: Script) {
  const { url, requests, close } = await startEndpoint(script);
  onTestFinished(close);
  return { requests, variables: { ENV: environment.name, MODEL_URL: url } };
}

/** Each plays rollouts one after another, and gives their rewards, with null for an error. */
const CLIENTS = {
  async eval(variables: NodeJS.ProcessEnv, rollouts: number) {
    const { run, folder } = await workplace("openreward", variables);
    const command = 'ledgergym eval "$ENV" --model "$MODEL" --base-url "$MODEL_URL" --no-stream --out run "$@"';
    await run(command, "-r", String(rollouts));
    return jsonLines(readFileSync(join(folder, "run/rollouts.jsonl"), "utf8")).map(({ reward }) => reward);
  },
  async verifiers(variables: NodeJS.ProcessEnv, rollouts: number) {
    const { run, folder } = await workplace("verifiers", variables);
    await run(withFlags("verifiers.sh"), "-r", String(rollouts), "-c", "1");
    const episodes = jsonLines(readFileSync(join(folder, "outputs/first/traces.jsonl"), "utf8"));
    return episodes.map(({ traces: [{ ok, rewards }] }) => (ok ? rewards.atoms.score : null));
  },
  async Inspect(variables: NodeJS.ProcessEnv, rollouts: number) {
    const server = await serveForTest([environment.name, "--reward", "score"]);
    const { run } = await workplace("openreward", variables, server.url);
    const play = `. ors.sh; ${withFlags("inspect.sh")} >&2; inspect log dump inspect-logs/*.eval`;
    const flags = ["--epochs", String(rollouts), "--max-samples", "1", "--no-fail-on-error"];
    const { samples } = JSON.parse(await run(play, ...flags));
    return samples.map(({ error, scores }) => (error ? null : scores.openreward_scorer.value));
  },
};

describe("brief faults", () => {
  const steps = [
    LOOK,
    { text: "First I", truncated: true },
    { reasoning: "Which tool?" },
    { ...LOOK, truncated: true },
    refusal(400, "could not read the body"),
    LOOK,
    refusal(400, "Failed to call a function", "tool_use_failed"),
    { text: '<tool_call>{"name": "ls"' },
    LOOK,
    refusal(400, "This model's maximum context length is 8192 tokens", "context_length_exceeded"),
    ...WORK,
  ];
  const outcomes = new Map<string, { rewards: number[]; told: string[] }>();

  test.each(Object.keys(CLIENTS))("%s goes on to the same score, with the same notices", async (name) => {
    const { variables, requests } = await endpointVariables((request) =>
      perform(steps[request.index] ?? "Done.", request),
    );
    const rewards = await CLIENTS[name](variables, 1);
    const texts = requests.map(({ messages }) => messages.at(-1).text);
    const told = texts.flatMap(
      (text) => /^(Your (last )?reply|Your context|Nothing was|Not run).*/m.exec(text)?.[0] ?? [],
    );
    outcomes.set(name, { rewards, told });
    expect(rewards[0]).toBeGreaterThan(0);
    expect(new Set(told).size).toBe(5);
    expect({ rewards, told }).toEqual(outcomes.get("eval"));
  });
});

test.each(["verifiers", "Inspect"])("%s marks as an error each fault that eval would not score", async (name) => {
  // The last step of each goes on for ever.
  const rollouts: Step[][] = [
    [LOOK, endingIn(null)],
    [LOOK, endingIn("content_filter")],
    [LOOK, { outputTokens: 0 }],
    [LOOK, { reasoning: "Hm." }],
    [LOOK, refusal(400, "bad role")],
    [{ toolCalls: [{ name: "bash", input: { command: "seq 3000" } }] }, { text: "Done.", inputTokens: 2050 }],
  ];
  let started = 0;
  const { variables } = await endpointVariables((request) => {
    const isFirst = request.turn === 0 && !request.messages.at(-1).text.includes("context window filled up");
    if (isFirst) started += 1;
    return perform(rollouts[started - 1][isFirst ? 0 : 1], request);
  });
  expect(await CLIENTS[name](variables, rollouts.length)).toEqual(rollouts.map(() => null));
  expect(started).toBe(rollouts.length);
});
