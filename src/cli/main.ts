import { Command, CommanderError } from "commander";
import { HostError, InputError } from "../core/errors.js";
import { packageVersion } from "../core/package.js";

/** Each name is a module in `commands/` that exports `define`. Only the one asked for is loaded. */
const summaries: Readonly<Record<string, string>> = {
  demo: "Play each environment with built-in policies; needs no API key",
  eval: "Score a model or a built-in policy",
  tasks: "Export tasks as JSON Lines or Parquet",
  solve: "Export worked solutions, or a run's best rollouts",
  grade: "Grade rows of {id, completion}",
  calc: "Run the oracle on your own scenario or household",
  check: "Validate an environment's data and reward",
  report: "Regrade, break down and compare runs",
  view: "Browse runs in a local web page",
  serve: "Serve the Open Reward Standard and MCP over HTTP",
  mcp: "Play one episode over MCP stdio",
  corpus: "Build, certify and export tax corpora",
  worker: "Take rollouts from a Redis queue",
  doctor: "Show what this machine can run, and how to fix what it cannot",
};

async function main(args: readonly string[]): Promise<void> {
  const program = new Command("ledgergym")
    .description("Verifiable finance environments for language models")
    .version(packageVersion)
    .exitOverride();
  const requested = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(summaries)) {
    const command = program.command(name).description(summary);
    if (name === requested) {
      const { define }: { define(command: Command, args: readonly string[]): unknown } = await import(
        `./commands/${name}.js`
      );
      await define(command, args.slice(args.indexOf(name) + 1));
    }
  }
  await program.parseAsync(args, { from: "user" });
}

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof InputError || error instanceof HostError) {
    console.error(`error: ${error.message}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  } else {
    throw error;
  }
}
