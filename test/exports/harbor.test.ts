/** integration/trainers runs these folders in Harbor itself. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test, vi } from "vitest";
import { partOf } from "../../src/core/content.js";
import { packageFile } from "../../src/core/package.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { taskFiles } from "../../src/exports/harbor/task-files.js";
import { jsonLines, runCli, scratchFolder, startCli } from "../support/cli.js";

const TOOL = packageFile("assets/harbor/tool.py");

async function filesOf(environment, secrets: string[] = []) {
  return taskFiles({ environment, env: environment.name, secrets }, environment.select().idAt(0));
}

const under = (files: object, folder: string) => Object.keys(files).filter((path) => path.startsWith(folder));

test("a single-turn task's agent gets its attachments, and nothing else", async () => {
  const billing = await loadEnvironment("proration-bench");
  const content = [partOf({ mediaType: "application/pdf", base64: "JVBERg==", filename: "../w 2.pdf" })];
  const task = async (id: string) => ({ id, labels: {}, prompt: [{ role: "user", content }] });
  const files = await filesOf({ ...billing, task }, ["A_HIDDEN_SEED"]);
  expect(under(files, "environment/")).toEqual(["environment/Dockerfile", "environment/task/0-.._w_2.pdf"]);
  expect(String(files["environment/task/0-.._w_2.pdf"])).toBe("%PDF");
  expect(files["instruction.md"]).toContain("/task/0-.._w_2.pdf");
  expect(files["task.toml"]).toMatch(/environment_mode = "separate".*A_HIDDEN_SEED = "\$\{A_HIDDEN_SEED\}"/s);
});

test("a tool task's agent gets only the script that reaches the sidecar, which has no network", async () => {
  const files = await filesOf(await loadEnvironment("tax1040"));
  expect(String(files["environment/Dockerfile"]).match(/^(COPY|ADD) .*/gm)).toEqual([
    "COPY ledgergym-tool /usr/local/bin/",
  ]);
  const { services } = JSON.parse(String(files["environment/docker-compose.yaml"]));
  expect(services.ledgergym.network_mode).toBe("none");
  expect(services.main.volumes).toEqual(["socket:/run/ledgergym:ro"]);
});

test("the command writes whole folders that share one archive, and replaces nothing", async () => {
  const cwd = scratchFolder();
  const exporting = ["tasks", packageFile("examples/vat.mjs"), "-n", "2", "--format", "harbor"];
  expect(await runCli(exporting)).toMatchObject({ code: 2, stderr: expect.stringContaining("--out") });
  expect(await runCli([...exporting, "--out", "set"], { cwd })).toMatchObject({ code: 0 });
  const [first, ...others] = readdirSync(join(cwd, "set"));
  expect([readdirSync(cwd), others.length]).toEqual([["set"], 1]);
  expect(statSync(join(cwd, "set", first, "tests/ledgergym.tgz")).nlink).toBe(2);
  writeFileSync(join(cwd, "kept"), "mine");
  for (const out of ["set", "kept"]) {
    const refusal = { code: 2, stderr: expect.stringContaining("is in use") };
    expect(await runCli([...exporting, "--out", out], { cwd })).toMatchObject(refusal);
  }
});

async function startSidecar() {
  const cwd = scratchFolder();
  const socket = join(cwd, "socket");
  const { child, ended } = startCli(["mcp", "proration-bench", "--socket", socket, "--out", "run"], { cwd });
  await vi.waitUntil(() => existsSync(socket), { timeout: 60_000, interval: 100 });
  async function finish() {
    child.kill("SIGTERM");
    await ended;
    return jsonLines(readFileSync(join(cwd, "run/rollouts.jsonl"), "utf8"));
  }
  return { env: { ...process.env, LEDGERGYM_SOCKET: socket }, finish };
}

test("calls from a shell and from an MCP client share the sidecar's one episode", async () => {
  const { env, finish } = await startSidecar();
  const billing = await loadEnvironment("proration-bench");
  const answer = await billing.solve(billing.select().idAt(0));
  const tool = (...args: string[]) => promisify(execFile)("python3", [TOOL, ...args], { env });
  await expect(tool("submit", "{")).rejects.toThrow("not valid JSON");
  await expect(tool("submit", "[]")).rejects.toThrow();
  await tool("submit", JSON.stringify({ answer }));
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: "python3", args: [TOOL, "--mcp"], env }));
  expect(await client.callTool({ name: "submit", arguments: { answer: "again" } })).toMatchObject({ isError: true });
  await client.close();
  expect(await finish()).toMatchObject([{ reward: 1 }]);
});

test("an agent that never connects scores 0", async () => {
  expect(await (await startSidecar()).finish()).toMatchObject([{ reward: 0 }]);
});
