/** A model endpoint on loopback that speaks all three providers' APIs. It needs no test runner. */
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Environment, Move, Selection } from "../../src/core/environment.js";
import { inputAsMessages, responseEvents, wholeResponse } from "./responses-wire.js";
import {
  anthropicEvents,
  anthropicMessage,
  type ModelReply,
  type ModelRequest,
  openAiChunks,
  openAiCompletion,
  readConversation,
} from "./wire.js";

const WIRES = {
  openai: { route: "/chat/completions", whole: openAiCompletion, streamed: openAiChunks },
  "openai-responses": { route: "/responses", whole: wholeResponse, streamed: responseEvents },
  anthropic: { route: "/messages", whole: anthropicMessage, streamed: anthropicEvents },
};

export type { ModelReply, ModelRequest };

export type Scripted =
  | string
  | ModelReply
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | { raw: (response: ServerResponse) => void };

export type Script = (request: ModelRequest) => Scripted | Promise<Scripted>;

/** `url` ends in /v1; `origin` is what Anthropic's SDK takes. `record: false` keeps memory flat under load. */
export async function startEndpoint(script: Script, { record = true } = {}) {
  const requests: ModelRequest[] = [];
  let count = 0;
  const server = createServer(async (incoming, response) => {
    const path = incoming.url?.split("?")[0] ?? "";
    try {
      if (path.endsWith("/models")) return sendJson(response, 200, { object: "list", data: [{ id: "scripted" }] });
      const provider = Object.keys(WIRES).find((name) => path.endsWith(WIRES[name].route)) as ModelRequest["provider"];
      if (!provider) return sendJson(response, 404, { error: "no such route" });
      const body: ModelRequest["body"] = await json(incoming);
      const conversation = readConversation(body.input ? { ...body, messages: inputAsMessages(body.input) } : body);
      const request = { provider, headers: incoming.headers, body, index: count++, ...conversation };
      if (record) requests.push(request);
      answer(request, await script(request), response);
    } catch (error) {
      sendJson(response, 400, { error: { message: `the script failed: ${error}` } });
    }
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = async () => {
    server.close().closeAllConnections();
  };
  return { url: `${origin}/v1`, origin, requests, close };
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

function answer(request: ModelRequest, scripted: Scripted, response: ServerResponse) {
  const reply = typeof scripted === "string" ? { text: scripted } : scripted;
  if ("raw" in reply) return reply.raw(response);
  if ("status" in reply) {
    return sendJson(response, reply.status, reply.body ?? { error: { message: "scripted failure" } }, reply.headers);
  }
  const { whole, streamed } = WIRES[request.provider];
  const text = request.body.stream ? streamed(request, reply).join("") : JSON.stringify(whole(request, reply));
  response.writeHead(200, { "content-type": request.body.stream ? "text/event-stream" : "application/json" });
  if (!reply.breakOff) return response.end(text);
  response.write(text.slice(0, text.length / 2), () => reply.breakOff === "drop" && response.destroy());
}

/**
 * Plays a built-in policy on the selected tasks, each known by its prompt, however a client has joined or wrapped
 * that (tax1040 tasks that share a prompt cannot be told apart).
 * A reply goes through the `submit` tool where one is offered, and tool names may carry a client's prefix.
 */
export async function playPolicy(environment: Environment, name: string, selection: Selection = {}): Promise<Script> {
  const policy = environment.policy(name);
  const findTask = await taskFinder(environment, selection);
  const movesById = new Map<string, Promise<readonly Move[]>>();
  return async (request) => {
    const id = findTask(request);
    const moves = movesById.get(id) ?? policy(id);
    movesById.set(id, moves);
    const move = (await moves)[request.turn];
    const offered = (tool: string) => request.tools.find((known) => known === tool || known.endsWith(`_${tool}`));
    if (!move) return "Done.";
    if ("tool" in move) return { toolCalls: [{ name: offered(move.tool) ?? move.tool, input: move.input }] };
    const submit = offered("submit");
    return submit ? { toolCalls: [{ name: submit, input: { answer: move.reply } }] } : move.reply;
  };
}

export async function taskFinder(environment: Environment, selection: Selection = {}) {
  const tasks = environment.select(selection);
  const idByQuestion = new Map<string, string>();
  for (let index = 0; index < tasks.size; index++) {
    const { id, prompt } = await environment.task(tasks.idAt(index));
    idByQuestion.set(prompt.at(-1)?.content.trim() ?? "", id);
    if (environment.agentic) continue;
    // The question may be worded otherwise for a client that answers through the submit tool.
    const episode = await environment.start(id, { submitTool: true });
    idByQuestion.set(episode.task.prompt.at(-1)?.content.trim() ?? "", id);
    await episode.close();
  }
  const longestFirst = [...idByQuestion].sort(([a], [b]) => b.length - a.length);
  return ({ messages }: Pick<ModelRequest, "messages">): string => {
    const texts = messages.filter(({ role }) => role !== "assistant" && role !== "tool").map(({ text }) => text);
    const id =
      texts.map((text) => idByQuestion.get(text.trim())).find(Boolean) ??
      longestFirst.find(([question]) => texts.some((text) => text.includes(question)))?.[1];
    if (!id) throw new Error("the prompt matches no selected task");
    return id;
  };
}
