import { randomUUID } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import type { Environment, Episode, Grade, Selection } from "../../src/core/environment.js";
import { InputError } from "../../src/core/errors.js";
import { RunReader } from "../../src/runs/reader.js";
import type { ServeOptions } from "../../src/serve/options.js";
import { startServer } from "../../src/serve/server.js";

const gradeOf = (reward: number): Grade => ({
  reward,
  exact: reward === 1,
  parse_failed: false,
  reason: null,
  checks: {},
  metrics: {},
});

/** Out of four points. The sealed share is the score times this, so that a leak is easy to spot. */
export const SEALED_FACTOR = 0.7319;

/** An environment whose calls a test can count, hold up and break. */
export function toyEnvironment(name = "toy", agentic = true) {
  const seen = { calls: [] as string[], open: 0 };
  const gate = { release: () => {} };
  const task = async (id: string) => {
    if (!id.startsWith(`${name}.`)) throw new InputError("no such task");
    const prompt = [
      { role: "system", content: "Rules." },
      { role: "user", content: `Do ${id}.` },
    ] as const;
    return { id, prompt, labels: {} };
  };

  async function start(id: string): Promise<Episode> {
    const started = await task(id);
    let points = 0;
    let closed = false;
    seen.open += 1;
    return {
      task: started,
      tools: [{ name: "reach", description: "Sets the points.", input_schema: { type: "object" } }],
      async call(tool, input: { points?: number; text?: string }) {
        seen.calls.push(tool);
        if (tool === "break") throw new Error("the grader\nbroke");
        if (tool === "wait") await new Promise<void>((resolve) => (gate.release = resolve));
        const before = points;
        if (tool === "reach") points = input.points ?? 0;
        return {
          output: input?.text ?? tool,
          isError: tool === "unknown",
          reward: tool === "reach" ? points - before : null,
          score: points / 4,
          finished: points === 4,
          metadata: {},
        };
      },
      sealedScore: async () => (points / 4) * SEALED_FACTOR,
      finish: async () => ({ grade: gradeOf(points / 4), completion: points ? String(points) : null }),
      async close() {
        if (!closed) seen.open -= 1;
        closed = true;
      },
    };
  }

  const environment = {
    name,
    version: "1",
    agentic,
    task,
    start,
    splits: () => [
      { name: "train", type: "train" },
      { name: "test", type: "test" },
      { name: "hidden", type: "test" },
    ],
    select({ split = "test", num_tasks = 5, seed, families }: Selection = {}) {
      if (split === "hidden") throw new InputError("set the secret");
      if (families && agentic) throw new InputError("no families here");
      if (seed !== undefined && split !== "train") throw new InputError("a seed is for train");
      const idAt = (index: number) => `${name}.${split}${seed ?? ""}.${index}`;
      return { selection: { split, num_tasks }, size: num_tasks, idAt };
    },
    async grade(id: string, completion: string) {
      await task(id);
      if (completion === "break") throw new Error("broken");
      return gradeOf(Number(completion) / 4);
    },
  } as unknown as Environment;
  return { environment, seen, gate };
}

export function parseEvents(stream: string) {
  return stream
    .split("\n\n")
    .filter((block) => block && !block.startsWith(":"))
    .map((block) => {
      const [, name, data] = /^event: (\w+)\ndata:(.*)$/.exec(block) ?? [];
      // As harsh as the harshest client.
      return { name, data: data.trim() };
    });
}

export function resultOf(stream: string) {
  const events = parseEvents(stream).filter(({ name }) => name !== "task_id");
  if (events[0]?.name === "error") return { fault: events[0].data };
  return JSON.parse(events.map(({ data }) => data).join(""));
}

/** A small ORS client. A request with a body is a POST. */
export function orsClient(url: string) {
  const send = (path: string, body?: unknown, headers = {}) =>
    fetch(url + path, { method: body === undefined ? "GET" : "POST", body: JSON.stringify(body), headers });
  const ask = async (path: string, body?: unknown, headers = {}) => (await send(path, body, headers)).json();

  async function open(create: object = { split: "test", index: 0 }, headers = {}) {
    const sid = randomUUID();
    const own = (path: string, body?: unknown, more = {}) =>
      send(path, body, { "x-session-id": sid, ...headers, ...more });
    const created = await own("/create", create);
    const call = async (name: string, input: unknown = {}, more = {}) =>
      resultOf(await (await own("/call", { name, input }, more)).text());
    return { sid, created, send: own, call, remove: () => own("/delete", {}) };
  }
  return { send, ask, open };
}

export async function serveToy(options: Partial<ServeOptions> = {}) {
  const toy = toyEnvironment();
  const server = await startServer({ environments: [toy.environment], port: 0, drainSeconds: 0, ...options });
  onTestFinished(async () => {
    await Promise.allSettled([server.close(), server.close()]);
  });
  return { ...toy, ...orsClient(server.url), server };
}

export async function rolloutsIn(folder: string) {
  const rollouts = [];
  for await (const { rollout } of (await RunReader.open(folder)).rollouts()) rollouts.push(rollout);
  return rollouts;
}

export const rewardsIn = async (folder: string) => (await rolloutsIn(folder)).map(({ reward }) => reward);

/** The toy environment, with some members of each episode replaced. */
export function toyWhere(change: (episode: Episode) => Partial<Episode>): Environment {
  const { environment } = toyEnvironment();
  return {
    ...environment,
    start: (id) => environment.start(id).then((episode) => ({ ...episode, ...change(episode) })),
  };
}

export async function mcpClient(url: string) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));
  onTestFinished(() => client.close());
  return client;
}
