/** Requests that ask for another protocol. Node hands all of them here, and not to the router. */
import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { asHttpError, header } from "../http/messages.js";
import { Guard } from "./guard.js";
import { routeOf } from "./router.js";
import type { Service } from "./routes/route.js";

/** Some clients offer HTTP/2 with every request. They are answered as if they had not. */
function decline(server: Server, request: IncomingMessage, stream: Duplex, head: Buffer): void {
  const headers = Object.entries(request.headers).filter(([name]) => name !== "upgrade");
  const lines = [`${request.method} ${request.url} HTTP/1.1`, ...headers.map(([name, value]) => `${name}: ${value}`)];
  stream.unshift(Buffer.concat([Buffer.from(`${lines.join("\r\n")}\r\n\r\n`, "latin1"), head]));
  server.emit("connection", stream);
}

function refuse(stream: Duplex, error: unknown): void {
  const { status, message } = asHttpError(error);
  const body = JSON.stringify({ detail: message });
  const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}`;
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
}

/** Returns a function that ends every WebSocket. */
export function acceptUpgrades(server: Server, { settings, catalog, sessions }: Service): () => void {
  const guard = new Guard(settings.apiKey);
  const streams = new Set<Duplex>();
  server.on("upgrade", async (request, stream, head) => {
    const { name, prefix } = routeOf(request);
    if (name !== "ws") return decline(server, request, stream, head);
    streams.add(stream);
    stream.on("error", () => stream.destroy()).on("close", () => streams.delete(stream));
    try {
      guard.checkSource(request);
      guard.checkKey(request);
      const offering = catalog.find(prefix ?? header(request, "x-deployment"));
      const { acceptSocket } = await import("./openenv/socket.js");
      acceptSocket(request, stream, head, sessions, offering);
    } catch (error) {
      refuse(stream, error);
    }
  });
  return () => {
    for (const stream of streams) stream.destroy();
  };
}
