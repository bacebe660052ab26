import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout } from "node:timers/promises";
import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { Shelf } from "../environments/shelf.js";
import { listen, namesLoopback } from "../http/listen.js";
import { asHttpError, HttpError, send, sendJson, urlOf } from "../http/messages.js";
import { answerers } from "./answers.js";
import { FolderLibrary } from "./folder-library.js";
import { type Page, viewerPage } from "./page.js";

const REFRESH_MS = 1000;

export interface ViewerOptions {
  /** Run folders, folders that hold them, or files from `grade`. */
  readonly folders: readonly string[];
  /** The outside environments that the runs may be of. A run folder never loads one. */
  readonly environments?: readonly Environment[];
  /** Defaults to a free one. */
  readonly port?: number;
}

export interface Viewer {
  readonly url: string;
  close(): Promise<void>;
}

const SAFETY_HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

async function reply(request: IncomingMessage, response: ServerResponse, page: Page, library: FolderLibrary) {
  if (!namesLoopback(request)) throw new HttpError(403, "the viewer answers only as localhost");
  if (request.method !== "GET" && request.method !== "HEAD") throw new HttpError(405, "the viewer only reads");
  const { pathname, searchParams } = urlOf(request);
  if (pathname === "/") return send(response, 200, "text/html; charset=utf-8", page.html);
  if (/-site$/.test(String(request.headers["sec-fetch-site"]))) throw new HttpError(403, "another site asked");
  if (pathname === "/api/revision") return sendJson(response, library.revision);
  const answer = Object.entries(answerers).find(([question]) => pathname === `/api/${question}`)?.[1];
  if (!answer) throw new HttpError(404, "no such page");
  sendJson(response, (await answer(library, Object.fromEntries(searchParams))) ?? null);
}

async function keepUpToDate(library: FolderLibrary, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await library.readLogs();
    await setTimeout(REFRESH_MS, undefined, { signal }).catch(() => {});
    await library.scan();
  }
}

/** Serves the viewer on loopback. It answers at once, and reads the logs in the background. */
export async function startViewer({ folders, environments, port = 0 }: ViewerOptions): Promise<Viewer> {
  for (const folder of folders) {
    if (!existsSync(folder)) {
      throw new InputError(
        `${folder} is not a folder: name a run, or a folder of runs (\`ledgergym demo\` makes some)`,
      );
    }
  }
  const page = viewerPage();
  const stopping = new AbortController();
  const library = new FolderLibrary(folders, new Shelf(environments), stopping.signal);
  await library.scan();

  const headers = { ...SAFETY_HEADERS, "Content-Security-Policy": `${page.policy}; frame-ancestors 'none'` };
  const server = createServer(async (request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    try {
      await reply(request, response, page, library);
    } catch (error) {
      const { status, message } = asHttpError(error);
      sendJson(response, { error: message }, status);
    }
  });
  const url = await listen(server, "127.0.0.1", port);
  const updating = keepUpToDate(library, stopping.signal);

  return {
    url: `${url}/`,
    async close() {
      stopping.abort();
      server.close().closeAllConnections();
      await updating;
      await library.close();
    },
  };
}
