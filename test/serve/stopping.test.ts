/** SIGTERM while an engine hangs on the sealed cases: the command ends, and the held-out score is in the log. */
import { once } from "node:events";
import { expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { processesRunning, SOON, started, uniqueSleep } from "../kit/workbench/play.js";
import { scratchFolder, startCli } from "../support/cli.js";
import { orsClient, rolloutsIn } from "./support.js";

const MODULE = packageFile("test/serve/waiting.mjs");

type Command = ReturnType<typeof startCli>;

const submission = (wait: string) => ({
  file_path: "engine.py",
  content: `import os\ndef solve(case, _):\n    if case == "sealed": os.system("${wait}")\n    return {"answer": 0}`,
});

async function playOverOrs({ child, output }: Command, wait: string) {
  await once(child.stdout, "data");
  const session = await orsClient(output.stdout.trim()).open();
  await session.call("write", submission(wait));
  await session.call("run_engine");
  session.send("/finish", {}).catch(() => {});
}

function playOverMcp({ child }: Command, wait: string) {
  const clientInfo = { name: "test", version: "1" };
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "write", arguments: submission(wait) } },
    { id: 3, method: "tools/call", params: { name: "run_engine" } },
  ];
  for (const message of messages) child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

test.each([
  { command: "serve", flags: ["--port", "0", "--drain-seconds", "0"], play: playOverOrs },
  { command: "mcp", flags: [], play: playOverMcp },
  { command: "eval", flags: ["--policy", "oracle", "-n", "1"], play: () => {} },
])("$command", async ({ command, flags, play }) => {
  const [out, wait] = [scratchFolder(), uniqueSleep()];
  const running = startCli([command, MODULE, "--out", out, ...flags], { env: { WAIT: wait } });
  await play(running, wait);
  await started(wait);
  running.child.kill("SIGTERM");
  expect((await running.ended).stderr).not.toContain("not everything had stopped");
  expect(await rolloutsIn(out)).toMatchObject([{ reward: 0.5, details: { sealed_error: expect.any(String) } }]);
  await expect.poll(() => processesRunning(wait), SOON).toEqual([]);
});
