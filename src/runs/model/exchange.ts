/** One request and its reply. */
import type { Dispatcher } from "undici";
import { InputError, messageOf } from "../../core/errors.js";
import type { Reply, ReplyReader } from "./dialect.js";
import { ModelFault } from "./fault.js";
import { readPayloads } from "./payloads.js";

const CONNECT_MS = 30_000;
const MENTION_SILENCE_MS = 120_000;
const LOST_CONNECTION = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];
const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

export interface Exchange {
  readonly connections: Dispatcher;
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** The longest a reply may go without advancing. Keep-alives do not count: a hung router sends them for ever. */
  readonly timeoutSeconds: number;
  readonly signal: AbortSignal;
  readonly onNotice?: (message: string) => void;
}

interface NetworkError extends NodeJS.ErrnoException {
  readonly socket?: { readonly bytesRead?: number };
}

/** For messages only: undici reads these itself. */
export const proxyVariablesSet = (): string => PROXY_VARIABLES.filter((name) => process.env[name]).join(", ");

/** A pool that honours the proxy variables, and sets no limit on silence: long reasoning exceeds undici's 300 s. */
export async function openConnections(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  try {
    // Proxies commonly refuse a tunnel to anything but https.
    return new EnvHttpProxyAgent({ connectTimeout: CONNECT_MS, proxyTunnel: false });
  } catch {
    throw new InputError(`${proxyVariablesSet()} must be a whole address, such as http://proxy:3128`);
  }
}

/** Rejects with a `ModelFault`, or with the signal's reason. */
export async function exchange(sent: Exchange, reader: ReplyReader): Promise<Reply> {
  const { timeoutSeconds, signal, onNotice } = sent;
  signal.throwIfAborted();
  const request = new AbortController();
  const abort = () => request.abort();
  const waiting = `a reply has been silent for minutes; waiting up to ${timeoutSeconds} s for it (--timeout)`;
  const timers = [setTimeout(abort, timeoutSeconds * 1000), setTimeout(() => onNotice?.(waiting), MENTION_SILENCE_MS)];
  signal.addEventListener("abort", abort);
  try {
    await readPayloads(await responseTo(sent, request.signal), (payload) => {
      if (reader.take(payload)) for (const timer of timers) timer.refresh();
    });
    return reader.finish();
  } catch (error) {
    const timedOut = request.signal.aborted;
    abort();
    signal.throwIfAborted();
    if (timedOut) throw new ModelFault("passing", `the reply did not advance for ${timeoutSeconds} s (--timeout)`);
    if (error instanceof ModelFault) throw error;
    const broken = (error as NetworkError).code !== undefined;
    throw new ModelFault("passing", `${broken ? "the connection broke" : "unreadable response"}: ${messageOf(error)}`);
  } finally {
    for (const timer of timers) clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

async function responseTo(sent: Exchange, signal: AbortSignal, mayResend = true): Promise<Dispatcher.ResponseData> {
  const { connections, url, headers, body } = sent;
  const request = { origin: url.origin, path: url.pathname + url.search, method: "POST", headers, body, signal };
  try {
    return await untilAborted(connections.request({ ...request, headersTimeout: 0, bodyTimeout: 0 }), signal);
  } catch (error) {
    const { code = "", message, socket } = error as NetworkError;
    if (!LOST_CONNECTION.includes(code)) throw new ModelFault("unreachable", `cannot connect: ${message || code}`);
    // A server may close a kept connection just as it is used again, as llama.cpp does. That costs no retry.
    if (mayResend && socket?.bytesRead !== 0) return responseTo(sent, signal, false);
    throw error;
  }
}

/** undici hears of an abort only once it has connected. */
function untilAborted<T>(pending: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    pending.then(resolve, reject);
  });
}
