import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/core/package.js";

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ledgergym-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

/** Starts the built command, in a scratch folder unless `cwd` is given. It is killed when the test ends. */
export function startCli(args: string[], { cwd = scratchFolder(), env }: CliOptions = {}) {
  const child = spawn(process.execPath, [packageFile("bin/ledgergym.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
  return { child, output, ended };
}

export function runCli(args: string[], options: CliOptions & { input?: string | Uint8Array } = {}) {
  const { child, ended } = startCli(args, options);
  // The command may refuse and exit before it has read all of its input.
  child.stdin.on("error", () => {}).end(options.input);
  return ended;
}

export const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
