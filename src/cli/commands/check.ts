import type { Command } from "commander";
import type { Environment, Gate } from "../../core/environment.js";
import { loadEnvironment } from "../../environments/registry.js";
import { conformanceGates } from "../../kit/conformance.js";
import { environmentArgument } from "../options.js";
import { print } from "../output.js";

const NAME_WIDTH = 46;

const tableRow = (result: string, name: string, detail: string): string =>
  `${result.padEnd(6)}  ${name.padEnd(NAME_WIDTH)}  ${detail}\n`;

/** An environment from the kit runs the conformance suite itself. */
async function* gatesOf(environment: Environment, full: boolean | undefined): AsyncGenerator<Gate> {
  if (!environment.declared) yield* conformanceGates(environment, full);
  yield* environment.check({ full });
}

/** Rows print as their gates end, since the long form takes minutes. */
async function check(name: string, flags: { full?: boolean; json?: boolean }): Promise<void> {
  const environment = await loadEnvironment(name);
  const gates: Gate[] = [];
  if (!flags.json) await print(tableRow("result", "gate", "detail"));
  for await (const gate of gatesOf(environment, flags.full)) {
    gates.push(gate);
    if (!flags.json) await print(tableRow(gate.passed ? "pass" : "FAIL", gate.name, gate.detail));
  }
  const passing = gates.filter((gate) => gate.passed).length;
  const passed = passing === gates.length;
  if (flags.json) await print(`${JSON.stringify({ env: environment.name, passed, gates })}\n`);
  else await print(`\n${environment.name}: ${passing} of ${gates.length} gates passed\n`);
  if (!passed) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .addArgument(environmentArgument())
    .option("--full", "the long form, on far more cases")
    .option("--json", "print {env, passed, gates} instead of a table")
    .action(check);
}
