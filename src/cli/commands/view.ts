import type { Command } from "commander";
import { HostError } from "../../core/errors.js";
import { startViewer } from "../../view/server.js";
import { wholeNumber } from "../options.js";
import { print, printMessage } from "../output.js";

/** The same from day to day, so that links to rollouts keep working. */
const USUAL_PORT = 7140;
const MAX_PORT = 65_535;

export async function view(given: string[], { port }: { port?: number }): Promise<void> {
  const folders = given.length > 0 ? given : ["runs"];
  const viewer = await startViewer({ folders, port: port ?? USUAL_PORT }).catch((error) => {
    if (port !== undefined || !(error instanceof HostError)) throw error;
    return startViewer({ folders });
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, viewer.close);
  await print(`${viewer.url}\n`);
  printMessage(`Showing the runs in ${folders.join(", ")}. Ctrl-C stops the viewer.`);
}

export function define(command: Command): void {
  command
    .argument("[dirs...]", "a run, or a folder of runs (default: runs)")
    .option("--port <number>", `0 picks a free one (default: ${USUAL_PORT}, if free)`, wholeNumber(0, MAX_PORT))
    .action(view);
}
