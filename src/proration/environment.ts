import type { Environment, Split, Task } from "../core/environment.js";
import { diagnose } from "./diagnosis.js";
import { startEpisode } from "./episode.js";
import { gradeReply } from "./grading/grade.js";
import { playerNamed } from "./players.js";
import { promptOf } from "./prompt/prompt.js";
import { VERSION } from "./rulebook/rulebook.js";
import { workedReply } from "./solution.js";
import { generate, type KeyedTask } from "./tasks/generate.js";
import { NAME } from "./tasks/id.js";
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

function publicTask(task: KeyedTask, submitTool = false): Task {
  const { id, split, family, level, rendering } = task;
  return { id, prompt: promptOf(task, submitTool), labels: { split, family, level, rendering } };
}

export const prorationBench: Environment = {
  name: NAME,
  version: VERSION,
  agentic: false,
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
    const { calculate } = await import("./calc/calculate.js");
    return calculate(input);
  },

  async *check({ full = false } = {}) {
    const { gates } = await import("./gates/gates.js");
    yield* gates(full);
  },
};
