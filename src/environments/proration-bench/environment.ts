import type { Bill } from "../../billing/bill.js";
import { RULE_TITLES, VERSION } from "../../billing/rulebook/rulebook.js";
import type { Environment, Split, Task } from "../../core/environment.js";
import { diagnose } from "./diagnosis.js";
import { startEpisode } from "./episode.js";
import { gradeReply } from "./grading/grade.js";
import { playerNamed } from "./players.js";
import { promptOf } from "./prompt/prompt.js";
import { workedReply } from "./solution.js";
import { FAMILY_NAMES } from "./tasks/families.js";
import { generate, type KeyedTask } from "./tasks/generate.js";
import { NAME } from "./tasks/id.js";
import { LEVEL_NAMES } from "./tasks/levels.js";
import { select, wantsPolicies } from "./tasks/select.js";

/** Enough for the tasks that a trainer has in flight, each of which is played several times. */
const REMEMBERED_TASKS = 1024;

const SPLITS: readonly Split[] = [
  { name: "train", type: "train" },
  { name: "validation", type: "validation" },
  { name: "test", type: "test" },
  { name: "hidden", type: "test" },
];

const remembered = new Map<string, KeyedTask>();

function keyedTask(id: string): KeyedTask {
  const task = remembered.get(id) ?? generate(id);
  remembered.set(id, task);
  if (remembered.size > REMEMBERED_TASKS) remembered.delete(remembered.keys().next().value ?? id);
  return task;
}

/** A task's rollouts share one prompt, for as long as the task is remembered. */
const rendered = { plain: new WeakMap<KeyedTask, Task>(), withTool: new WeakMap<KeyedTask, Task>() };

function publicTask(keyed: KeyedTask, submitTool = false): Task {
  const { id, split, family, level, rendering } = keyed;
  const cache = submitTool ? rendered.withTool : rendered.plain;
  const task = cache.get(keyed) ?? {
    id,
    prompt: promptOf(keyed, submitTool),
    labels: { split, family, level, rendering },
  };
  cache.set(keyed, task);
  return task;
}

export const prorationBench: Environment<Bill> = {
  name: NAME,
  version: VERSION,
  agentic: false,
  glossary: { family: FAMILY_NAMES, level: LEVEL_NAMES, rule: RULE_TITLES },
  select,
  task: async (id) => publicTask(keyedTask(id)),
  grade: async (id, completion) => gradeReply(keyedTask(id), completion),
  solve: async (id) => workedReply(keyedTask(id)),
  explain: async (id, { completion }) => diagnose(keyedTask(id), completion ?? ""),

  splits(variants) {
    wantsPolicies(variants);
    return SPLITS;
  },

  async start(id, { submitTool = false } = {}) {
    const task = keyedTask(id);
    return startEpisode(task, publicTask(task, submitTool), submitTool);
  },

  policy(name) {
    const play = playerNamed(name);
    return async (id) => [{ reply: play(keyedTask(id)) }];
  },

  async calc(input) {
    const { calculate } = await import("../../billing/calc/calculate.js");
    return calculate(input);
  },

  async *check({ full = false } = {}) {
    const { gates } = await import("./gates/gates.js");
    yield* gates(full);
  },
};
