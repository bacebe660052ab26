import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { sha256 } from "../core/hash.js";
import { HttpError, header } from "./http.js";

const LOOPBACK_NAME = String.raw`(?:[a-z\d-]+\.)*localhost|127(?:\.\d{1,3}){3}`;
const LOOPBACK_ADDRESS = /^(?:localhost|127(?:\.\d{1,3}){3}|::1)$/i;
const LOOPBACK_HOST_HEADER = new RegExp(String.raw`^(?:${LOOPBACK_NAME}|\[::1\])(?::\d+)?$`, "i");

export const isLoopback = (address: string): boolean => LOOPBACK_ADDRESS.test(address);

const digest = (key: string): Buffer => Buffer.from(sha256(key));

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
    if (!this.#key && !LOOPBACK_HOST_HEADER.test(host)) {
      throw new HttpError(403, "without an API key, the Host header must name localhost");
    }
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new HttpError(403, "requests from web pages are refused");
    }
  }

  checkKey(request: IncomingMessage): void {
    if (!this.#key) return;
    const given = header(request, "x-api-key") ?? header(request, "authorization")?.replace(/^bearer +/i, "");
    if (given === undefined || !timingSafeEqual(digest(given), this.#key)) {
      throw new HttpError(401, "send this server's API key in X-API-Key, or as a bearer token");
    }
  }
}
