import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { HostError } from "../../core/errors.js";
import { showBillingMigration, showProrationBench, showTax1040, showTaxReturn } from "../demo-scenes.js";
import { print, printMessage } from "../output.js";
import { view } from "./view.js";

/** `npm start` runs in a clone, where the command is not on the path. */
const LEDGERGYM = process.env.npm_command ? "npx ledgergym" : "ledgergym";

async function wantsViewer(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.CI) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question.
  const answer = await terminal.question("\nOpen these runs in the viewer now? [y/N] ").catch(() => "");
  terminal.close();
  return /^y/i.test(answer.trim());
}

async function demo({ out, view: viewing }: { out: string; view?: boolean }): Promise<void> {
  await showProrationBench(out);
  await showTaxReturn(out);
  try {
    await showTax1040(out);
    await showBillingMigration(out);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    printMessage(`error: the sandbox environments were not played: ${error.message}`);
    process.exitCode = 1;
  }
  await print(`Next, score a model:
  ${LEDGERGYM} eval proration-bench -n 50 --model NAME --base-url http://127.0.0.1:8000/v1
Browse these runs in the viewer:
  ${LEDGERGYM} view ${/\s/.test(out) ? `"${out}"` : out}\n`);
  if (viewing ?? (await wantsViewer())) await view([out], {});
}

export function define(command: Command): void {
  command
    .option("--out <folder>", "where to keep the demo's runs", "runs")
    .option("--view", "then start the viewer")
    .option("--no-view", "do not ask about the viewer")
    .action(demo);
}
