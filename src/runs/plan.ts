import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { declarationsOf, RUNNER_LIMITS } from "../core/declarations.js";
import type { Environment, Selection, TaskSet } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import type { PlannedTasks, RunManifest } from "./format.js";
import { ANTHROPIC_MAX_TOKENS } from "./model/anthropic.js";
import { endpointOf, publicUrl } from "./model/endpoint.js";
import { CONNECTION_SETTINGS, DEFAULTS, limitsIn, playerName, readSettings, type Settings } from "./settings.js";
import { describeEnvironment, type RunDescription } from "./writer.js";

const MOST_ROLLOUTS = 10_000_000;

export interface Request {
  readonly selection?: Selection;
  readonly repeats?: number;
  readonly settings: Settings;
}

/** All that a run is to play. */
export interface Plan {
  readonly tasks: TaskSet;
  readonly settings: Settings;
  /** For `run.json` and the queue: its settings hold no secret. */
  readonly description: RunDescription & { readonly tasks: PlannedTasks };
}

export function planRun(environment: Environment, { selection, repeats = 1, settings: given }: Request): Plan {
  const player = playerName(given);
  if (given.policy !== undefined) environment.policy(given.policy);
  const tasks = environment.select(selection);
  if (!Number.isInteger(repeats) || repeats < 1) throw new InputError("repeats must be a whole number of 1 or more");
  if (tasks.size * repeats > MOST_ROLLOUTS) {
    throw new InputError(`a run holds at most ${MOST_ROLLOUTS} rollouts: lower -n or -r, or split it by --seed`);
  }
  refuseUnknownLimits(given, environment);
  const settings = withDefaults(given, environment);
  return {
    tasks,
    settings,
    description: {
      ...describeEnvironment(environment),
      source: "eval",
      player,
      settings: { ...settings, ...(settings.base_url && { base_url: publicUrl(new URL(settings.base_url)) }) },
      tasks: { selection: tasks.selection, size: tasks.size, repeats, fingerprint: fingerprintOf(tasks) },
    },
  };
}

/** The plan of an earlier run. What `request` leaves out comes from that run, and what it gives must agree. */
export function planResumption(environment: Environment, earlier: RunManifest, request: Request): Plan {
  if (!earlier.tasks) throw new InputError(`cannot resume: ${earlier.source} wrote that run, so it lists no tasks`);
  if (earlier.env !== environment.name || earlier.env_version !== environment.version) {
    const now = `${environment.name} ${environment.version}`;
    throw new InputError(`cannot resume: that run is of ${earlier.env} ${earlier.env_version}, and this is ${now}`);
  }
  const settings = { ...readSettings(earlier.settings), ...request.settings };
  const repeats = request.repeats ?? earlier.tasks.repeats;
  refuseChanges({ ...earlier.settings, repeats: earlier.tasks.repeats }, { ...settings, repeats });

  const selection = { ...earlier.tasks.selection, ...request.selection };
  const plan = planRun(environment, { selection, repeats, settings });
  refuseChanges(earlier.tasks.selection, plan.tasks.selection);
  if (plan.description.tasks.fingerprint !== earlier.tasks.fingerprint) {
    throw new InputError("cannot resume: that run had other tasks; a hidden split needs the same secret as before");
  }
  return plan;
}

/** Defaults that shape scores are written out, so that a later release's cannot change a resumed run. */
function withDefaults(settings: Settings, environment: Environment): Settings {
  const declared = Object.entries(declarationsOf(environment).limits).map(([name, limit]) => [name, limit.default]);
  const limits = { ...(environment.agentic && { max_turns: DEFAULTS.max_turns }), ...Object.fromEntries(declared) };
  if ((settings.model ?? settings.base_url) === undefined) return { ...limits, ...settings };
  const { provider, baseUrl } = endpointOf(settings);
  const replyLimit = provider === "anthropic" ? { max_tokens: ANTHROPIC_MAX_TOKENS } : {};
  return { ...limits, ...replyLimit, ...settings, provider, base_url: baseUrl.href };
}

/** `max_engine_runs` has always been accepted for any environment. */
function refuseUnknownLimits(settings: Settings, environment: Environment): void {
  const known = [...RUNNER_LIMITS, "max_engine_runs", ...Object.keys(declarationsOf(environment).limits)];
  const unknown = Object.keys(limitsIn(settings)).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`${environment.name} has no limit ${unknown}`);
}

function refuseChanges(earlier: object, now: object): void {
  const before = new Map(Object.entries(earlier));
  const show = (value: unknown) => JSON.stringify(value) ?? "not set";
  const changes = Object.entries(now)
    .filter(([key, value]) => !CONNECTION_SETTINGS.includes(key) && !isDeepStrictEqual(value, before.get(key)))
    .map(([key, value]) => `${key.replaceAll("_", "-")} was ${show(before.get(key))} and is now ${show(value)}`);
  if (changes.length > 0) {
    throw new InputError(
      `cannot resume with changed settings: ${changes.join("; ")}. Leave them out, or start a new run`,
    );
  }
}

function fingerprintOf(tasks: TaskSet): string {
  const hash = createHash("sha256");
  for (let index = 0; index < tasks.size; index++) hash.update(`${tasks.idAt(index)}\n`);
  return hash.digest("hex");
}
