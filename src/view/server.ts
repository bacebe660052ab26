import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Environment } from "../core/environment.js";
import { HostError, InputError, messageOf } from "../core/errors.js";
import { Shelf } from "../environments/shelf.js";
import { answerers } from "./answers.js";
import { FolderLibrary } from "./folder-library.js";
import { type Page, viewerPage } from "./page.js";

const LOOPBACK = "127.0.0.1";
/** Any port, so that an SSH tunnel works. Another name is a web page that has pointed its own at this machine. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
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

type Reply = readonly [status: number, type: string, body: string];

const json = (status: number, value: unknown): Reply => [status, "application/json", JSON.stringify(value)];

async function reply(request: IncomingMessage, page: Page, library: FolderLibrary): Promise<Reply> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? ""))
    return json(403, { error: "the viewer answers only as localhost" });
  if (request.method !== "GET" && request.method !== "HEAD") return json(405, { error: "the viewer only reads" });
  const { pathname, searchParams } = new URL(request.url ?? "/", `http://${LOOPBACK}`);
  if (pathname === "/") return [200, "text/html", page.html];
  if (/-site$/.test(String(request.headers["sec-fetch-site"]))) return json(403, { error: "another site asked" });
  if (pathname === "/api/revision") return json(200, library.revision);
  const answer = Object.entries(answerers).find(([question]) => pathname === `/api/${question}`)?.[1];
  if (!answer) return json(404, { error: "no such page" });
  return json(200, await answer(library, Object.fromEntries(searchParams)));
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

  const server = createServer(async (request, response) => {
    const [status, type, body] = await reply(request, page, library).catch((error) =>
      json(error instanceof InputError ? 400 : 500, { error: messageOf(error) }),
    );
    response.writeHead(status, {
      "Content-Type": `${type}; charset=utf-8`,
      "Content-Security-Policy": `${page.policy}; frame-ancestors 'none'`,
      "Cache-Control": "no-store",
      "Cross-Origin-Resource-Policy": "same-origin",
      "Referrer-Policy": "no-referrer",
      "X-Content-Type-Options": "nosniff",
    });
    response.end(body);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    throw new HostError(`cannot listen on port ${port}: ${messageOf(error)}`);
  });
  const updating = keepUpToDate(library, stopping.signal);

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      stopping.abort();
      server.close().closeAllConnections();
      await updating;
      await library.close();
    },
  };
}
