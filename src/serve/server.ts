import { createServer, type Server } from "node:http";
import { join } from "node:path";
import type { Environment } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { isLoopback, listen } from "../http/listen.js";
import { Catalog } from "./catalog.js";
import { Metrics } from "./metrics.js";
import { LIMITS, type ServeOptions, type Settings, withDefaults } from "./options.js";
import { requestListener } from "./router.js";
import { RunLog } from "./run-log.js";
import { Sessions } from "./sessions.js";
import { acceptUpgrades } from "./upgrades.js";
import { waitWhile } from "./wait.js";

/** Longer than clients and nginx keep an idle socket, so that they are the ones to close it. */
const IDLE_SOCKET_MS = 75_000;
const LAST_REPLY_SECONDS = 0.2;

export interface RunningServer {
  readonly url: string;
  /** Refuses new episodes, lets open ones end, and closes the run folders. A second call cuts the wait short. */
  close(): Promise<void>;
}

/** Serves the Open Reward Standard, MCP, OpenEnv and batch grading over HTTP. Resolves once it is listening. */
export async function startServer(options: ServeOptions): Promise<RunningServer> {
  const settings = withDefaults(options);
  if (!isLoopback(settings.host) && !settings.apiKey) {
    throw new InputError(
      `this server runs its callers' code, so "${settings.host}" needs an API key: set LEDGERGYM_API_KEY`,
    );
  }
  const catalog = new Catalog(settings.environments, settings.selection ?? {}, settings.log);
  const runLogs = await openRunLogs(catalog.environments, settings);
  const metrics = new Metrics();
  const sessions = new Sessions(settings, runLogs, metrics);
  const service = { settings, catalog, sessions, metrics };
  const server = createServer({ keepAliveTimeout: IDLE_SOCKET_MS }, requestListener(service));
  const endSockets = acceptUpgrades(server, service);

  const hurry = new AbortController();
  let closing: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    const deadline = performance.now() + 1000 * (settings.drainSeconds + LIMITS.lastCallSeconds);
    await sessions.drain(hurry.signal);
    endSockets();
    await disconnect(server, (deadline - performance.now()) / 1000, hurry.signal);
    closeAll(runLogs);
  }

  const url = await listen(server, settings.host, settings.port).catch(async (error) => {
    await shutDown();
    throw error;
  });
  server.on("error", (error) => settings.log({ level: "error", event: "accept_failed", reason: error.message }));

  const environments = catalog.environments.map(({ name }) => name);
  settings.log({ level: "info", event: "listening", url, environments, reward: settings.reward });
  return {
    url,
    close() {
      if (closing) hurry.abort();
      else settings.log({ level: "info", event: "draining", live_episodes: sessions.live.episodes });
      closing ??= shutDown();
      return closing;
    },
  };
}

async function openRunLogs(served: readonly Environment[], settings: Settings): Promise<Map<string, RunLog>> {
  const runLogs = new Map<string, RunLog>();
  const { out } = settings;
  if (out === undefined) return runLogs;
  try {
    for (const environment of served) {
      const folder = settings.environments.length === 1 ? out : join(out, environment.name);
      runLogs.set(environment.name, await RunLog.open(folder, environment, { ...settings, source: "serve" }));
    }
  } catch (error) {
    closeAll(runLogs);
    throw error;
  }
  return runLogs;
}

/** One folder's failure must not leave another open. */
function closeAll(runLogs: ReadonlyMap<string, RunLog>): void {
  const failures: unknown[] = [];
  for (const runLog of runLogs.values()) {
    try {
      runLog.close();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

/** A reply that is still being made, such as a batch of grades, gets as long as a last call. */
async function disconnect(server: Server, seconds: number, hurry: AbortSignal): Promise<void> {
  let connected = true;
  server.close(() => {
    connected = false;
  });
  const isBusy = () => {
    server.closeIdleConnections();
    return connected;
  };
  await waitWhile(isBusy, Math.max(seconds, LAST_REPLY_SECONDS), hurry);
  server.closeAllConnections();
}
