/** Where a server listens, and whether a request was meant for this machine. */
import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { HostError, messageOf } from "../core/errors.js";

const LOOPBACK_NAME = String.raw`(?:[a-z\d-]+\.)*localhost|127(?:\.\d{1,3}){3}`;
const LOOPBACK_ADDRESS = /^(?:localhost|127(?:\.\d{1,3}){3}|::1)$/i;
const LOOPBACK_HOST_HEADER = new RegExp(String.raw`^(?:${LOOPBACK_NAME}|\[::1\])(?::\d+)?$`, "i");

/** A trainer opens a whole batch of connections at once. */
const BACKLOG = 4096;

export const isLoopback = (address: string): boolean => LOOPBACK_ADDRESS.test(address);

/** On any port, so that an SSH tunnel works. Another name may be a web page that has pointed its own at this machine. */
export const namesLoopback = (request: IncomingMessage): boolean =>
  LOOPBACK_HOST_HEADER.test(request.headers.host ?? "");

/** Resolves with the server's URL. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = isTaken ? "it is in use; --port 0 picks a free one" : messageOf(error);
    throw new HostError(`cannot listen on ${host} port ${port}: ${cause}`);
  }
  const bound = server.address() as AddressInfo;
  return `http://${isIPv6(bound.address) ? `[${bound.address}]` : bound.address}:${bound.port}`;
}
