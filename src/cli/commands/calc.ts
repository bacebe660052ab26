import type { Command } from "commander";
import { loadEnvironment } from "../../environments/registry.js";
import { calcFile } from "../../rows/calc.js";
import { environmentArgument, nameList } from "../options.js";
import { printMessage, printRow } from "../output.js";

async function calc(name: string, file: string, flags: { variant?: string[] }): Promise<void> {
  // Among several inputs, a bad one leaves an {error} row, so that line N still answers input N.
  // Alone, it prints nothing: hence a first row's error waits for a second row.
  let waiting: object | undefined;
  let isFirst = true;
  for await (const { answer, error } of calcFile(await loadEnvironment(name), file, { variants: flags.variant })) {
    if (waiting) await printRow(waiting);
    if (error) {
      printMessage(`error: ${error}`);
      process.exitCode = 2;
    }
    waiting = error && isFirst ? { error } : undefined;
    if (!waiting) await printRow(answer ?? { error });
    isFirst = false;
  }
}

export function define(command: Command): void {
  command
    .addArgument(environmentArgument())
    .argument("<file>", "one JSON object, or JSON Lines; - is standard input")
    .option("--variant <names>", "calculate under a variant, such as filed", nameList)
    .action(calc);
}
