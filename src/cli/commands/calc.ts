import type { Command } from "commander";
import type { CalcOptions } from "../../core/environment.js";
import { loadEnvironment } from "../../environments/registry.js";
import { calcFile } from "../../rows/calc.js";
import { DeclaredOptions } from "../declared-options.js";
import { environmentArgument } from "../options.js";
import { printMessage, printRow } from "../output.js";

async function calc(name: string, file: string, options: CalcOptions): Promise<void> {
  // Among several inputs, a bad one leaves an {error} row, so that line N still answers input N.
  // Alone, it prints nothing: hence a first row's error waits for a second row.
  let waiting: object | undefined;
  let isFirst = true;
  for await (const { answer, warnings = [], error } of calcFile(await loadEnvironment(name), file, options)) {
    if (waiting) await printRow(waiting);
    for (const warning of warnings) printMessage(`warning: ${warning}`);
    if (error) {
      printMessage(`error: ${error}`);
      process.exitCode = 2;
    }
    waiting = error && isFirst ? { error } : undefined;
    if (!waiting) await printRow(answer ?? { error });
    isFirst = false;
  }
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  command.addArgument(environmentArgument()).argument("<file>", "one JSON object, or JSON Lines; - is standard input");
  const declared = (await DeclaredOptions.of(command, args)).addCalcSelectors();
  command.action(async (name: string, file: string) => calc(name, file, await declared.selection()));
}
