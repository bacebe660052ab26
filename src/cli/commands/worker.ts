import type { Command } from "commander";
import { loadEnvironments } from "../../environments/registry.js";
import { Shelf } from "../../environments/shelf.js";
import { MOST_CONCURRENCY } from "../../runs/evaluate.js";
import { readSettings } from "../../runs/settings.js";
import { interruptSignal } from "../interrupt.js";
import { outsideEnvironmentOption, wholeNumber } from "../options.js";
import { printMessage } from "../output.js";
import { withoutRepeats } from "../progress-bar.js";

interface Flags {
  readonly queue: string;
  readonly concurrency: number;
  readonly baseUrl?: string;
  readonly apiKeyVar?: string;
  readonly env?: string[];
}

export function define(command: Command): void {
  command
    .requiredOption("--queue <url>", "the Redis or Valkey that eval --queue uses, such as redis://127.0.0.1:6379")
    .option("--concurrency <count>", "rollouts at once", wholeNumber(1, MOST_CONCURRENCY), 8)
    .option("--base-url <url>", "send model requests here, whatever address a run names")
    .option("--api-key-var <name>", "take the key from this variable, whichever a run names")
    .addOption(outsideEnvironmentOption())
    .action(async ({ queue, concurrency, baseUrl, apiKeyVar, env }: Flags) => {
      const overrides = readSettings({ base_url: baseUrl, api_key_var: apiKeyVar });
      const shelf = new Shelf(await loadEnvironments(env));
      const loadEnvironment = (name: string) => shelf.get({ env: name });
      const signal = interruptSignal();
      const { work } = await import("../../runs/queue/worker.js");
      await work({ queue, concurrency, loadEnvironment, overrides, signal, onNotice: withoutRepeats(printMessage) });
    });
}
