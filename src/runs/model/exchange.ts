/** One request and its reply, on node:http: `fetch` gives up after 300 s of silence, which long reasoning exceeds. */
import { type ClientRequest, request as httpRequest, type IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import { messageOf } from "../../core/errors.js";
import type { Reply, ReplyReader } from "./dialect.js";
import { faultFromResponse, ModelFault } from "./fault.js";

/** A stream spends some 250 bytes a token, so this is about a million tokens. */
const MOST_REPLY_BYTES = 256 * 2 ** 20;
const CONNECT_SECONDS = 30;
const MENTION_SILENCE_MS = 120_000;

export interface Exchange {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** The longest a reply may go without advancing. Keep-alives do not count: a hung router sends them for ever. */
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
  readonly onNotice?: (message: string) => void;
}

/** Rejects with a `ModelFault`, or with the signal's reason. */
export async function exchange(sent: Exchange, reader: ReplyReader): Promise<Reply> {
  const { url, headers, body, timeoutSeconds, signal, onNotice } = sent;
  const send = url.protocol === "https:" ? (await import("node:https")).request : httpRequest;
  signal.throwIfAborted();
  const request = send(url, { method: "POST", headers });
  let timedOut = false;
  const silence = setTimeout(() => {
    timedOut = true;
    request.destroy();
  }, timeoutSeconds * 1000);
  const waiting = `a reply has been silent for minutes; waiting up to ${timeoutSeconds} s for it (--timeout)`;
  const timers = [silence, setTimeout(() => onNotice?.(waiting), MENTION_SILENCE_MS)];
  const abort = () => request.destroy();
  signal.addEventListener("abort", abort);
  let response: IncomingMessage | undefined;
  try {
    response = await responseTo(request, body);
    const whole = await readReply(response, (payload) => {
      if (reader.take(payload)) for (const timer of timers) timer.refresh();
    });
    return reader.finish(whole);
  } catch (error) {
    request.destroy();
    signal.throwIfAborted();
    if (timedOut) throw new ModelFault("passing", `the reply did not advance for ${timeoutSeconds} s (--timeout)`);
    if (error instanceof ModelFault) throw error;
    // A server may close a kept connection just as it is used again, as llama.cpp does. That costs no retry.
    if (request.reusedSocket && !response) return exchange(sent, reader);
    const broken = (error as NodeJS.ErrnoException).code !== undefined;
    throw new ModelFault("passing", `${broken ? "the connection broke" : "unreadable response"}: ${messageOf(error)}`);
  } finally {
    for (const timer of timers) clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

function responseTo(request: ClientRequest, body: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let connecting: NodeJS.Timeout | undefined;
    const connected = () => {
      clearTimeout(connecting);
      connecting = undefined;
    };
    request.on("socket", (socket) => {
      if (!socket.connecting) return;
      connecting = setTimeout(() => request.destroy(new Error("no answer")), CONNECT_SECONDS * 1000);
      socket.once(request.protocol === "https:" ? "secureConnect" : "connect", connected);
    });
    request.on("error", (error: NodeJS.ErrnoException) => {
      reject(connecting ? new ModelFault("unreachable", `cannot connect: ${error.message || error.code}`) : error);
      connected();
    });
    request.on("response", resolve).end(body);
  });
}

/** Hands over each JSON payload, and says whether the response had a proper end. Servers may ignore `stream`. */
async function readReply(response: IncomingMessage, take: (payload: object) => void): Promise<boolean> {
  const { statusCode = 0, headers } = response;
  if (statusCode >= 300 || !headers["content-type"]?.includes("text/event-stream")) {
    let text = "";
    await readText(response, (piece) => {
      text += piece;
    });
    if (statusCode >= 300) throw faultFromResponse(statusCode, headers, text);
    take(JSON.parse(text));
    return true;
  }
  let done = false;
  const parser = createParser({
    onEvent: ({ data }) => {
      if (data === "[DONE]") done = true;
      else if (data !== "") take(JSON.parse(data));
    },
  });
  await readText(response, parser.feed);
  return done;
}

function readText(response: IncomingMessage, take: (text: string) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    let length = 0;
    response.setEncoding("utf8").on("error", reject).on("end", resolve);
    response.on("data", (text: string) => {
      try {
        length += text.length;
        if (length > MOST_REPLY_BYTES) throw new ModelFault("rejected", "the reply never ends: set --max-tokens");
        take(text);
      } catch (error) {
        reject(error);
      }
    });
  });
}
