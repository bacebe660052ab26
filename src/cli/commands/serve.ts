import { type Command, Option } from "commander";
import { InputError } from "../../core/errors.js";
import { environmentNames, loadEnvironment } from "../../environments/registry.js";
import { redact } from "../../runs/redact.js";
import { DEFAULTS, type Log, type ServeOptions } from "../../serve/options.js";
import { REWARD_MODES } from "../../serve/payment.js";
import { DeclaredOptions } from "../declared-options.js";
import { exitSoon, exitWithin } from "../interrupt.js";
import { environmentArgument, wholeNumber } from "../options.js";

const KEY_VARIABLE = "LEDGERGYM_API_KEY";
/** With the default drain, this keeps SIGTERM under ten seconds. */
const AFTER_DRAIN_SECONDS = 4.5;
const LONGEST_WAIT_SECONDS = 7 * 24 * 3600;

interface ServeFlags extends Omit<ServeOptions, "environments"> {
  readonly apiKeyVar?: string;
  readonly verbose?: boolean;
  readonly exitWithStdin?: boolean;
}

export async function define(command: Command, args: readonly string[]): Promise<void> {
  const seconds = (least: number) => wholeNumber(least, LONGEST_WAIT_SECONDS);
  command
    .addArgument(environmentArgument("[env...]"))
    .option("--port <number>", "0 picks a free one", wholeNumber(0, 65535), DEFAULTS.port)
    .option("--host <address>", "any but loopback needs an API key", DEFAULTS.host)
    .option("--api-key-var <name>", `the variable that holds the key clients must send (default: ${KEY_VARIABLE})`)
    .addOption(
      new Option(
        "--reward <mode>",
        "delta or dense-delta for clients that sum; score or dense for those that keep the last (TRL, Inspect, firehorse)",
      )
        .choices(REWARD_MODES)
        .default(DEFAULTS.reward),
    )
    .option("--out <folder>", "log episodes as a run; with several environments, one run inside it for each")
    .option("--player <name>", "who is playing, as reports will show it")
    .option("--max-episodes <count>", "live episodes", wholeNumber(1), DEFAULTS.maxEpisodes)
    .option("--max-sandboxes <count>", "live episodes that hold a sandbox", wholeNumber(1), DEFAULTS.maxSandboxes)
    .option("--idle-seconds <number>", "end an episode after this much silence", seconds(1), DEFAULTS.idleSeconds)
    .option("--drain-seconds <number>", "time for open episodes after SIGTERM", seconds(0), DEFAULTS.drainSeconds)
    .option("--exit-with-stdin", "stop when standard input closes, so as not to outlive a parent")
    .option("--verbose", "also log each episode and each refused request");
  const declared = (await DeclaredOptions.of(command, args, Infinity)).addSelection().addLimits();
  command.action((names: string[], flags: ServeFlags) => serve(names, flags, declared));
}

async function serve(names: string[], flags: ServeFlags, declared: DeclaredOptions): Promise<void> {
  const apiKey = process.env[flags.apiKeyVar ?? KEY_VARIABLE]?.trim();
  if (flags.apiKeyVar && !apiKey) throw new InputError(`--api-key-var names ${flags.apiKeyVar}, which is not set`);
  const log: Log = (entry) => {
    if (entry.level === "debug" && !flags.verbose) return;
    console.error(redact(JSON.stringify({ time: new Date().toISOString(), ...entry }), [apiKey]));
  };
  const { startServer } = await import("../../serve/server.js");
  const environments = await Promise.all(
    (names.length > 0 ? names : environmentNames).map((name) => loadEnvironment(name)),
  );
  const chosen = { environments, selection: await declared.selection(), limits: declared.limits() };
  const server = await startServer({ ...flags, ...chosen, apiKey, log });

  await new Promise((resolve) => {
    const stop = () => {
      exitWithin((flags.drainSeconds ?? 0) + AFTER_DRAIN_SECONDS);
      resolve(server.close());
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
    if (flags.exitWithStdin) process.stdin.on("end", stop).resume();
    console.log(server.url);
  });
  if (flags.exitWithStdin) process.stdin.destroy();
  exitSoon();
}
