import type { Command } from "commander";
import { HostError } from "../../core/errors.js";
import { loadEnvironments } from "../../environments/registry.js";
import { startViewer } from "../../view/server.js";
import { interruptSignal } from "../interrupt.js";
import { outsideEnvironmentOption, wholeNumber } from "../options.js";
import { print, printMessage } from "../output.js";

/** The same from day to day, so that links to rollouts keep working. */
const USUAL_PORT = 7140;
const MAX_PORT = 65_535;

export async function view(given: string[], { port, env }: { port?: number; env?: string[] }): Promise<void> {
  const environments = await loadEnvironments(env);
  const folders = given.length > 0 ? given : ["runs"];
  const viewer = await startViewer({ folders, environments, port: port ?? USUAL_PORT }).catch((error) => {
    if (port !== undefined || !(error instanceof HostError)) throw error;
    return startViewer({ folders, environments });
  });
  interruptSignal().addEventListener("abort", viewer.close);
  await print(`${viewer.url}\n`);
  printMessage(`Showing the runs in ${folders.join(", ")}. Ctrl-C stops the viewer.`);
}

export function define(command: Command): void {
  command
    .argument("[paths...]", "a run, a folder of runs, or a file from grade (default: runs)")
    .option("--port <number>", `0 picks a free one (default: ${USUAL_PORT}, if free)`, wholeNumber(0, MAX_PORT))
    .addOption(outsideEnvironmentOption())
    .action(view);
}
