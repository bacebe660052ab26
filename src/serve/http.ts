/** Request bodies, and refusals in the shape that ORS clients read. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { z } from "zod";
import { messageOf } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import { HttpError, sendJson } from "../http/messages.js";
import { LIMITS } from "./options.js";

export const busy = (status: 429 | 503, message: string): HttpError =>
  new HttpError(status, message, { "retry-after": "2" });

const tooLarge = (): HttpError => new HttpError(413, `the request body is over ${LIMITS.bodyBytes} bytes`);
const utf8 = new TextDecoder();

/** An empty body reads as `{}`. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const text = utf8.decode(await readBytes(request));
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch {
    throw new HttpError(422, "the request body is not valid JSON");
  }
}

export function checkBodySize(request: IncomingMessage): void {
  if (Number(request.headers["content-length"]) > LIMITS.bodyBytes) throw tooLarge();
}

function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.bodyBytes) chunks.push(chunk);
      else if (chunks.splice(0).length > 0) reject(tooLarge());
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new HttpError(400, "the request body was cut short")));
  });
}

export async function readBody<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const body = await readJson(request);
  try {
    return parseInput(schema, body);
  } catch (error) {
    throw new HttpError(422, messageOf(error));
  }
}

export function sendError(response: ServerResponse, { status, message, headers }: HttpError): void {
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value ?? "");
  // The reference server's shape, in which a malformed body alone gets a list.
  const detail = status === 422 ? [{ type: "value_error", loc: ["body"], msg: message }] : message;
  sendJson(response, { detail }, status);
}
