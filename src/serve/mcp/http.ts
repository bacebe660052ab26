import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createMcpHandler, isInitializeRequest } from "@modelcontextprotocol/server";
import { InputError } from "../../core/errors.js";
import { HttpError, header, urlOf } from "../../http/messages.js";
import { readJson } from "../http.js";
import { checkToken } from "../routes/episodes.js";
import { attend, type Exchange, offeringOf } from "../routes/route.js";
import type { Session } from "../session.js";
import { mcpServer } from "./server.js";

const SESSION_HEADER = "mcp-session-id";

/**
 * MCP over streamable HTTP. A connection that opens with `initialize` is an episode of its own. The stateless
 * protocol revision has no connections, so its clients name their episode in the URL.
 */
export async function answerMcp(exchange: Exchange): Promise<object | undefined> {
  const { request, response, service } = exchange;
  const url = urlOf(request);
  const body = await readJson(request);
  const named = url.searchParams.get("episode") ?? undefined;
  const opening = named === undefined && isInitializeRequest(body);
  const name = opening ? randomUUID() : (named ?? header(request, SESSION_HEADER));
  if (name === undefined) throw new InputError("send initialize first, or name the episode with ?episode=NAME");
  // A space keeps these apart from ORS session ids, and the task keeps one name from mixing two tasks.
  const offering = offeringOf(exchange);
  const taskId = chosenTask(exchange, url.searchParams);
  const id = `mcp ${checkToken(name, "the episode's name")} ${taskId}`;

  const found = service.sessions.find(id);
  if (!found && (request.method === "DELETE" || !(opening || named))) {
    throw new HttpError(404, "this MCP session has ended");
  }
  const session = await (found ?? service.sessions.open(id, offering.environment, taskId, "mcp"));
  if (request.method === "DELETE") {
    service.sessions.forget(id);
    attend(exchange, session);
    await session.finish();
    return {};
  }
  if (opening) response.setHeader(SESSION_HEADER, name);
  await relay(exchange, url, body, session);
  return undefined;
}

function chosenTask(exchange: Exchange, query: URLSearchParams): string {
  const offering = offeringOf(exchange);
  const index = query.get("index") ?? "0";
  if (!/^-?\d{1,9}$/.test(index)) throw new InputError("index must be a whole number");
  return query.get("id") ?? offering.idAt(query.get("split") ?? offering.defaultSplit, Number(index));
}

async function relay({ request, response, service }: Exchange, url: URL, parsedBody: unknown, session: Session) {
  const handler = createMcpHandler(() => mcpServer(session, service.sessions.attendance), {
    responseMode: "sse",
    keepAliveMs: service.settings.keepAliveSeconds * 1000,
  });
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]);
  try {
    const reply = await handler.fetch(new Request(url, { method: "POST", headers }), { parsedBody });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
    // It fails only when the client hangs up, and closing the handler then tells the call.
    await pipeline(reply.body ? Readable.fromWeb(reply.body) : [], response).catch(() => {});
  } finally {
    await handler.close();
  }
}
