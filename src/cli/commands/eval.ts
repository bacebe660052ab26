import { type Command, InvalidArgumentError } from "commander";
import { snakeCase } from "../../core/declarations.js";
import type { Environment } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { isBuiltIn, loadEnvironment } from "../../environments/registry.js";
import { notLoaded } from "../../environments/shelf.js";
import { type Glossary, glossaryOf } from "../../report/glossary.js";
import { DEFAULT_CONCURRENCY, evaluate, MOST_CONCURRENCY, type Progress } from "../../runs/evaluate.js";
import { DEFAULTS, readSettings, SETTING_NAMES } from "../../runs/settings.js";
import { DeclaredOptions } from "../declared-options.js";
import { interruptSignal } from "../interrupt.js";
import { environmentArgument, wholeNumber } from "../options.js";
import { print, printMessage } from "../output.js";
import { ProgressBar } from "../progress-bar.js";
import { formatSummary } from "../summary-text.js";

interface Flags {
  readonly repeats?: number;
  readonly concurrency?: number;
  readonly out?: string;
  readonly resume?: string;
  readonly queue?: string;
  readonly json?: boolean;
}

const { usual, sandboxed, queued } = DEFAULT_CONCURRENCY;

export async function define(command: Command, args: readonly string[]): Promise<void> {
  command
    .addArgument(environmentArgument("[env]"))
    .optionsGroup("Who plays:")
    .option("--model <name>", "the model, as its endpoint names it")
    .option("--policy <name>", "a built-in player, such as oracle or idle")
    .option("--provider <api>", "openai (any compatible server), openai-responses or anthropic")
    .option("--base-url <url>", "the endpoint, such as http://127.0.0.1:8000/v1")
    .option("--api-key-var <name>", "the variable with the key (default: OPENAI_API_KEY or ANTHROPIC_API_KEY)")
    .option("--max-tokens <count>", "limit for one reply, reasoning included", wholeNumber(1))
    .option("--temperature <number>", "sampling temperature", decimalNumber)
    .option("--reasoning-effort <level>", "such as low, medium or high")
    .option("--extra-body <json>", "more request fields, such as '{\"top_p\": 0.95}'", json)
    .option("--no-stream", "ask for each reply in one piece")
    .option("--timeout <seconds>", `longest silence of a reply (default: ${DEFAULTS.timeout})`, decimalNumber)
    .option("--retries <count>", `for each request (default: ${DEFAULTS.retries})`, wholeNumber(0))
    .option("--no-trim-check", "go on although the server counts fewer tokens than were sent")
    .optionsGroup("Tasks:")
    .option("-r, --repeats <count>", "rollouts of each task (default: 1)", wholeNumber(1))
    .optionsGroup("Limits of an episode with tools:")
    .option("--max-turns <count>", `replies (default: the environment's, or ${DEFAULTS.max_turns})`, wholeNumber(1))
    .option("--max-total-tokens <count>", "input and output tokens", wholeNumber(1))
    .option("--max-time <seconds>", "time in replies and tools", decimalNumber)
    .optionsGroup("The run:")
    .option(
      "--concurrency <count>",
      `rollouts at once (default: ${usual}; in sandboxes: ${sandboxed}; with --queue: ${queued})`,
      wholeNumber(1, MOST_CONCURRENCY),
    )
    .option("--out <folder>", "where to write it (default: a new folder under ./runs)")
    .option("--resume <folder>", "play what that run is missing or has unscored")
    .option("--queue <url>", "let workers on this Redis play the rollouts")
    .option("--json", "print the summary as JSON");
  const declared = (await DeclaredOptions.of(command, args)).addSelection().addLimits();
  command.action(async (name: string | undefined, flags: Flags) => {
    const chosen = { selection: await declared.selection(), limits: declared.limits() };
    return run(name, flags, { ...settingsFrom(command), ...chosen });
  });
}

async function run(name: string | undefined, flags: Flags, settings: object): Promise<void> {
  const { repeats, concurrency, out, resume, queue } = flags;
  const environment = await (name === undefined ? environmentOfRun(resume) : loadEnvironment(name));
  const signal = interruptSignal();
  const bar = new ProgressBar();
  const onProgress = (progress: Progress) => {
    const { folder, done, total, rollout } = progress;
    if (!rollout) bar.notice(`${total - done} of ${total} rollouts to play, into ${folder}`);
    bar.update(progress);
  };
  const options = { environment, repeats, concurrency, out, resume, queue };
  let failed = true;
  try {
    await evaluate({ ...settings, ...options, signal, onProgress, onNotice: bar.notice });
    failed = false;
  } finally {
    bar.close();
    if (signal.aborted) printMessage("Interrupted. Every rollout that had ended is saved.");
    if (bar.latest && (bar.latest.done > 0 || !failed))
      await conclude(bar.latest, flags, name, glossaryOf(environment));
  }
}

async function conclude(progress: Progress, flags: Flags, name: string | undefined, glossary: Glossary): Promise<void> {
  const { folder } = progress;
  const summary = progress.summary();
  await print(`${flags.json ? JSON.stringify({ ...summary, folder }) : formatSummary(summary, glossary)}\n`);
  const path = quoted(folder);
  const module = name === undefined || isBuiltIn(name) ? undefined : quoted(name);
  const load = module ? ` --env ${module}` : "";
  if (summary.complete) return printMessage(`To see what went wrong, and where: ledgergym report ${path}${load}`);
  const queue = flags.queue === undefined ? "" : " --queue URL";
  printMessage(`The run is incomplete. To finish it: ledgergym eval ${module ?? summary.env} --resume ${path}${queue}`);
  process.exitCode = 1;
}

const quoted = (word: string): string => (/^[\w./\\:@-]+$/.test(word) ? word : `"${word}"`);

async function environmentOfRun(folder: string | undefined): Promise<Environment> {
  if (folder === undefined) throw new InputError("name an environment: ledgergym eval proration-bench --policy oracle");
  const { RunReader } = await import("../../runs/reader.js");
  const { manifest } = await RunReader.open(folder);
  if (isBuiltIn(manifest.env)) return loadEnvironment(manifest.env);
  throw new InputError(notLoaded(manifest, `ledgergym eval MODULE --resume ${quoted(folder)}`));
}

/** Only what the user typed, so that a resumed run keeps the rest of its own. */
function settingsFrom(command: Command): object {
  const entries = Object.entries(command.opts())
    .filter(([flag]) => command.getOptionValueSource(flag) === "cli")
    .map(([flag, value]) => [snakeCase(flag), value] as const);
  return readSettings(Object.fromEntries(entries.filter(([key]) => SETTING_NAMES.includes(key))));
}

function decimalNumber(text: string): number {
  if (/^\d*\.?\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError("Expected a number, such as 0.7 or 600.");
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError("Expected a JSON object.");
  }
}
