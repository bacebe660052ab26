/** Builds an environment in which an agent writes an engine in a sandbox. */
import { camelCase, type Limits } from "../../core/declarations.js";
import type { EpisodeOptions, Move, Policy, Task } from "../../core/environment.js";
import { conformanceGates } from "../conformance.js";
import { labelsOfAddress, policyNamed, sharedMembers } from "../definition.js";
import type { TaskAddress } from "../task-ids.js";
import { briefingOf } from "./briefing.js";
import type { DrawnTask, EngineSource, WorkbenchDefinition, WorkbenchEnvironment } from "./definition.js";
import { DRAW, type Drawer } from "./drawing/drawers.js";
import { LIMITS, WORKBENCH_LIMITS } from "./limits.js";
import { rulesOf } from "./rules.js";
import { engineMoves } from "./source.js";
import { Tasks } from "./tasks.js";

type Play = EngineSource | readonly Move[] | undefined;

const IDLE_MOVES = [{ reply: "I have written no engine." }];

// Loaded on demand, so that `calc` and `tasks` pay for no sandbox.
const sandboxed = () => import("./index.js");

export function workbench<Secret = undefined, Address = TaskAddress, Calculated extends object = object>(
  definition: WorkbenchDefinition<Secret, Address, Calculated>,
): WorkbenchEnvironment<Secret, Address, Calculated> {
  const { cheapEngines = {}, cheapPolicies = [], staged } = definition;
  const { ids, members } = sharedMembers(
    {
      ...definition,
      limits: { ...WORKBENCH_LIMITS, ...definition.limits },
      cheapPolicies: [...Object.keys(cheapEngines), ...cheapPolicies],
    },
    ["draw", "prompt", "oracle"],
  );
  const rules = rulesOf(definition);
  const tasks = new Tasks(definition, ids, rules);

  function limitsOf(options: EpisodeOptions): Limits {
    const declared = Object.entries(members.declared.limits);
    return Object.fromEntries(declared.map(([name, limit]) => [name, options[camelCase(name)] ?? limit.default]));
  }

  async function taskOf(id: string, limits: Limits): Promise<Task<string>> {
    const briefing = briefingOf(rules, limits, tasks.cpuSeconds(ids.parse(id)));
    const written = await definition.prompt(ids.parse(id), { limits, briefing });
    const address = ids.parse(id);
    return {
      id,
      prompt: typeof written === "string" ? [{ role: "user", content: `${written}\n\n${briefing}` }] : written.messages,
      labels: { ...labelsOfAddress(definition, address), ...definition.labels?.(address) },
    };
  }

  function asPolicy(play: (task: DrawnTask<Secret, Address>) => Play | Promise<Play>): Policy {
    return async (id) => {
      const given = (await play(await tasks.drawn(id))) ?? IDLE_MOVES;
      return Array.isArray(given) ? given : engineMoves(rules.entryModule, given as EngineSource);
    };
  }

  const players = Object.entries({ ...(staged && { staged }), ...cheapEngines, ...definition.policies });
  const policies: Record<string, Policy> = {
    oracle: asPolicy(definition.oracle),
    idle: async () => IDLE_MOVES,
    ...Object.fromEntries(players.map(([name, play]) => [name, asPolicy(play)])),
  };

  const environment: WorkbenchEnvironment<Secret, Address, Calculated> & Drawer<Secret> = {
    ...members,
    agentic: true,
    glossary: { ...members.glossary, noun: { ...rules.nouns } },
    declared: { ...members.declared, sandboxed: true },
    [DRAW]: (id) => tasks.draw(id),
    drawn: (id) => tasks.drawn(id),
    task: (id) => taskOf(id, limitsOf({})),
    policy: (name) => policyNamed(policies, name),
    ...(staged && { stagedSolution: asPolicy(staged) }),

    async start(id, options = {}) {
      const limits = limitsOf(options);
      const [assignment, task, { startEpisode }] = await Promise.all([
        tasks.assignment(id),
        taskOf(id, limits),
        sandboxed(),
      ]);
      return startEpisode(assignment, task, limits.max_engine_runs ?? LIMITS.engineRuns, limits.max_cpu_seconds);
    },

    async grade(id, completion, { signal } = {}) {
      const [assignment, { gradeCompletion }] = await Promise.all([tasks.assignment(id), sandboxed()]);
      return (await gradeCompletion(assignment, completion, { signal })).grade;
    },

    async solve(id) {
      const task = await tasks.drawn(id);
      const { engineFrom, writeCompletion } = await import("./completion.js");
      const defaults = { ...rules, starter: task.starter };
      return writeCompletion(defaults, engineFrom(defaults, await definition.oracle(task)));
    },

    /** Without the episode's own record, the completion is graded again. */
    async explain(id, { completion, details: stored }) {
      const { explainByAtoms, gradeCompletion, readDetails, workOf } = await sandboxed();
      const task = await tasks.drawn(id);
      const regrade = async (text: string) => gradeCompletion(await tasks.assignment(id), text, { sealed: true });
      const record = stored ?? (completion === null ? undefined : (await regrade(completion)).details);
      const details = record && readDetails(record);
      const work = workOf(rules, task.heldOut, details);
      return { ...explainByAtoms(rules, task.heldOut, work, details), ...(await definition.explain?.(task, work)) };
    },

    async *check({ full = false } = {}) {
      const { workbenchGates } = await import("./gates.js");
      yield* conformanceGates(environment, full);
      yield* workbenchGates({ environment, definition, rules, tasks }, full);
      if (definition.gates) yield* definition.gates({ full });
    },
  };
  return environment;
}
