/** Requests, replies and refusals, for both `serve` and the viewer. */
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { InputError, messageOf } from "../core/errors.js";

/** A refusal, with the status that says why. */
export class HttpError extends Error {
  override readonly name = "HttpError";

  constructor(
    readonly status: number,
    message: string,
    readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(message);
  }
}

export function asHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  return new HttpError(error instanceof InputError ? 400 : 500, messageOf(error));
}

export function header(request: IncomingMessage, name: string): string | undefined {
  const value = request.headers[name];
  return typeof value === "string" && value !== "" ? value : undefined;
}

export const urlOf = (request: IncomingMessage): URL => new URL(request.url ?? "/", "http://localhost");

export function send(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
}

export const sendJson = (response: ServerResponse, value: unknown, status = 200): void =>
  send(response, status, "application/json", JSON.stringify(value));
