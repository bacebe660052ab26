/** MCP's stdio framing on a Unix socket, so that many short connections can share one episode. */
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import type { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { InputError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../options.js";

const MOST_CONNECTIONS = 16;

/** Anyone who can reach the path may connect, since an agent's container has users of its own. */
export async function listenOnSocket(path: string, newServer: () => Server): Promise<{ close(): Promise<void> }> {
  const sockets = new Set<Socket>();
  const listener = createServer((socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy());
    const transport = new StdioServerTransport(socket, socket, { maxBufferSize: LIMITS.bodyBytes });
    serveStdio(newServer, { transport });
  });
  listener.maxConnections = MOST_CONNECTIONS;
  await once(listener.listen({ path, readableAll: true, writableAll: true }), "listening").catch((error) => {
    throw new InputError(`cannot listen on ${path}: ${messageOf(error)}`);
  });
  return {
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
  };
}
