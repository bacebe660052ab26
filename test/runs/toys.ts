import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Environment } from "../../src/core/environment.js";
import { type EvaluateOptions, evaluate } from "../../src/runs/evaluate.js";
import { jsonLines, scratchFolder } from "../support/cli.js";
import { type Script, startEndpoint } from "../support/scripted-endpoint.js";

const gradeOf = (reward: number, parse_failed = false) => ({
  reward,
  exact: reward === 1,
  parse_failed,
  reason: null,
  checks: {},
  metrics: {},
});

function toy(agentic: boolean, episode: (id: string) => object) {
  const open = new Set<object>();
  const environment = {
    name: "toy",
    version: "1",
    agentic,
    select: ({ num_tasks = 1 } = {}) => ({ selection: { split: "test", num_tasks }, size: num_tasks, idAt: String }),
    async start(id: string) {
      const prompt = [
        { role: "system", content: "The rules." },
        { role: "user", content: id },
      ];
      const started = {
        task: { id, prompt, labels: { family: Number(id) % 2 ? "odd" : "even" } },
        close: async () => void open.delete(started),
        ...episode(id),
      };
      open.add(started);
      return started;
    },
  };
  return Object.assign(environment as unknown as Environment, { open });
}

/** One turn. The right answer is the task's own number. */
export const echo = () =>
  toy(false, (id) => ({
    tools: [],
    finish: async (reply) => ({ grade: gradeOf(Number(reply === id), !/^\d+$/.test(reply)), completion: reply }),
  }));

/** Many turns. The agent must add up to 10. */
export const counter = () =>
  toy(true, () => {
    let total = 0;
    return {
      tools: [{ name: "add", description: "Adds.", input_schema: { type: "object" } }],
      async call(tool, { amount = 0, say, fault, wait }) {
        if (fault) throw new Error("the grader broke");
        if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
        const isError = tool !== "add";
        total += isError ? 0 : amount;
        const output = isError ? "no such tool" : (say ?? `total ${total}`);
        return {
          output,
          isError,
          reward: isError ? null : amount,
          score: total / 10,
          finished: total === 10,
          metadata: {},
        };
      },
      finish: async () => ({ grade: gradeOf(total / 10), completion: String(total), workspace: Uint8Array.of(total) }),
    };
  });

export const rightAnswer = ({ messages }) => messages[1].text;
export const logOf = (folder: string) => jsonLines(readFileSync(join(folder, "rollouts.jsonl"), "utf8"));

export async function endpointFor(script: Script) {
  const endpoint = await startEndpoint(script);
  onTestFinished(endpoint.close);
  return endpoint;
}

/** Evaluates a scripted model. A stop is returned as `error`, beside what was logged. */
export async function play(script: Script, options: Partial<EvaluateOptions> = {}) {
  const { url, requests } = await endpointFor(script);
  const folder = options.resume ?? scratchFolder();
  const ended = await evaluate({ environment: echo(), model: "scripted", base_url: url, out: folder, ...options }).then(
    ({ summary }) => ({ summary, error: undefined }),
    (error) => ({ summary: undefined, error }),
  );
  const rollouts = logOf(folder);
  return { ...ended, folder, requests, rollouts, rollout: rollouts[0] };
}

export const EVERY_WIRE = [
  { provider: "openai", stream: true },
  { provider: "openai", stream: false },
  { provider: "openai-responses", stream: true },
  { provider: "openai-responses", stream: false },
  { provider: "anthropic", stream: true },
  { provider: "anthropic", stream: false },
] as const;

export const stream = (text: string) => ({
  raw: (response) => response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" }).end(text),
});

/** A stream of the given events, as some server really sends them. */
export function events(...payloads: unknown[]) {
  const data = payloads.map((payload) => (typeof payload === "string" ? payload : JSON.stringify(payload)));
  return stream(data.map((line) => `: keep-alive\r\n\r\ndata: ${line}\r\n\r\n`).join(""));
}

/** Spares a test the wait between retries. */
export const SOON = { "retry-after-ms": "1" };
export const refusal = (status: number, error: unknown) => ({ status, body: { error }, headers: SOON });

export const add = (input: unknown, name = "add") => ({ toolCalls: [{ name, input }] });
export const inTurn =
  (...replies) =>
  ({ index }) =>
    replies[index] ?? "Done.";
export const agent = (script: Script, options = {}) => play(script, { environment: counter(), ...options });

export const delta = (fields: object, finish_reason: string | null = null) => ({
  choices: [{ delta: fields, finish_reason }],
});
