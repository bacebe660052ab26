import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { scratchFolder, startCli } from "../../test/support/cli.js";

export const PASSWORD = "redis-secret-password";

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 120_000, interval: 50 });

export function linesIn(folder: string) {
  const log = join(folder, "rollouts.jsonl");
  return existsSync(log) ? readFileSync(log, "utf8").split("\n").length - 1 : 0;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Set REDIS_SERVER to try another build, such as valkey-server. */
export async function startRedis({ persistent = false } = {}) {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", dir: scratchFolder(), requirepass: PASSWORD, save: "" };
  const args = Object.entries({ ...settings, appendonly: persistent ? "yes" : "no" }).flatMap(([name, value]) => [
    `--${name}`,
    String(value),
  ]);
  const launch = async () => {
    const server = spawn(process.env.REDIS_SERVER ?? "redis-server", args);
    onTestFinished(() => void server.kill("SIGKILL"));
    let said = "";
    server.stdout.on("data", (text) => {
      said += text;
    });
    await until(() => said.includes("Ready to accept"));
    return server;
  };
  let server = await launch();
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  return {
    url,
    async kill() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
    async revive() {
      server = await launch();
    },
    client() {
      const client = new Redis(url).on("error", () => {});
      onTestFinished(() => client.disconnect());
      return client;
    },
  };
}

export async function startWorker(url: string, args: string[] = [], env = {}) {
  const worker = startCli(["worker", "--queue", url, ...args], { env });
  await until(() => worker.output.stderr.includes("taking up to"));
  return worker;
}
