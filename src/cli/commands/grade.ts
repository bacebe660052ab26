import type { Command } from "commander";
import { loadEnvironment } from "../../environments/registry.js";
import { gradeFile } from "../../rows/grade.js";
import { environmentArgument } from "../options.js";
import { print, printMessage } from "../output.js";

async function grade(name: string, file: string, flags: { completions: boolean }): Promise<void> {
  const counts = { scored: 0, input: 0, grader: 0 };
  for await (const row of gradeFile(await loadEnvironment(name), file, { keepCompletion: flags.completions })) {
    counts[row.error ?? "scored"]++;
    if (row.error) printMessage(`error: ${row.reason}`);
    await print(`${JSON.stringify(row)}\n`);
  }
  const unscored = counts.input + counts.grader;
  if (unscored === 0) return;
  printMessage(`${unscored} of ${unscored + counts.scored} rows could not be scored, and have a null reward`);
  process.exitCode = counts.grader > 0 ? 1 : 2;
}

export function define(command: Command): void {
  command
    .addArgument(environmentArgument())
    .argument("<file>", "JSON Lines of {id, completion}; - is standard input")
    .option("--no-completions", "leave each completion out of its row; report and view then show only scores")
    .action(grade);
}
