/** The body of a response, as JSON payloads. Servers may ignore `stream`, and put errors wherever they like. */
import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { createParser } from "eventsource-parser";
import { ModelFault } from "./fault.js";
import { faultFromEvent, faultFromResponse } from "./read-error.js";

/** A stream spends some 250 bytes a token, so this is about a million tokens. */
const MOST_REPLY_BYTES = 256 * 2 ** 20;

interface Response {
  readonly statusCode: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Readable;
}

/** Hands over each payload that is no error, and rejects at the first that is. */
export async function readPayloads(response: Response, take: (payload: object) => void): Promise<void> {
  const { statusCode, headers, body } = response;
  const takeJson = (text: string) => {
    const payload = JSON.parse(text);
    if (isError(payload)) throw faultFromEvent(payload);
    take(payload);
  };
  if (statusCode < 300 && headers["content-type"]?.includes("text/event-stream")) return readEvents(body, takeJson);
  let text = "";
  await readText(body, (piece) => {
    text += piece;
  });
  if (statusCode >= 300) throw faultFromResponse(statusCode, headers, text);
  takeJson(text);
}

function isError({ error, type, object, choices, message, detail }: Record<string, unknown>): boolean {
  return (
    Boolean(error) || type === "error" || object === "error" || (!choices && typeof (message ?? detail) === "string")
  );
}

async function readEvents(body: Readable, takeJson: (text: string) => void): Promise<void> {
  // Outside any event, llama.cpp wrote a field named "error", and gateways write bare JSON.
  let strayLines = "";
  const parser = createParser({
    onEvent: ({ event, data }) => {
      if (event === "error") throw faultFromEvent(data);
      if (data !== "" && data !== "[DONE]" && event !== "ping") takeJson(data);
    },
    onError: ({ field, value, line }) => {
      if (field === "error") throw faultFromEvent(value);
      strayLines += line ?? "";
    },
  });
  await readText(body, parser.feed);
  // An error is often the last thing sent, with no blank line after it.
  parser.feed("\n\n");
  if (/error/i.test(strayLines)) throw faultFromEvent(strayLines);
}

function readText(body: Readable, take: (text: string) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const decoder = new TextDecoder();
    let length = 0;
    body.on("error", reject).on("end", resolve);
    body.on("data", (bytes: Buffer) => {
      try {
        length += bytes.length;
        if (length > MOST_REPLY_BYTES) throw new ModelFault("blocked", "the reply never ends: set --max-tokens");
        take(decoder.decode(bytes, { stream: true }));
      } catch (error) {
        reject(error);
      }
    });
  });
}
