import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { sha256 } from "../core/hash.js";
import { namesLoopback } from "../http/listen.js";
import { HttpError, header } from "../http/messages.js";

const digest = (key: string): Buffer => Buffer.from(sha256(key));

/** OpenEnv's client sets no header, but sends a password that is in its URL. */
function keyIn(authorization: string | undefined): string | undefined {
  const credentials = /^basic +(.*)/i.exec(authorization ?? "")?.[1];
  if (credentials === undefined) return authorization?.replace(/^bearer +/i, "");
  return Buffer.from(credentials, "base64")
    .toString()
    .replace(/^[^:]*:/, "");
}

/** Decides who may drive the server, which runs the code that its callers send. */
export class Guard {
  readonly #key: Buffer | undefined;

  constructor(apiKey: string | undefined) {
    this.#key = apiKey ? digest(apiKey) : undefined;
  }

  /**
   * A web page shows itself by its Origin or, after pointing its own name at loopback, by the Host.
   * With a key any Host will do: a page does not have the key.
   */
  checkSource(request: IncomingMessage): void {
    const { host = "", origin } = request.headers;
    if (!this.#key && !namesLoopback(request)) {
      throw new HttpError(403, "without an API key, the Host header must name localhost");
    }
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new HttpError(403, "requests from web pages are refused");
    }
  }

  checkKey(request: IncomingMessage): void {
    if (!this.#key) return;
    const given = header(request, "x-api-key") ?? keyIn(header(request, "authorization"));
    if (given === undefined || !timingSafeEqual(digest(given), this.#key)) {
      throw new HttpError(401, "send this server's API key in X-API-Key, or as a bearer token");
    }
  }
}
