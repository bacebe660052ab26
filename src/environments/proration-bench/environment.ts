import { RULE_TITLES, VERSION } from "../../billing/rulebook/rulebook.js";
import { singleTurn } from "../../kit/index.js";
import { declared } from "./declarations.js";
import { diagnose } from "./diagnosis.js";
import { answerSchema, formOf } from "./grading/answer-form.js";
import { scoreAnswer } from "./grading/grade.js";
import { keyOf } from "./grading/key.js";
import { CHEAP_PLAYERS, PLAYERS } from "./players.js";
import { promptOf } from "./prompt/prompt.js";
import { workedReply } from "./solution.js";
import { FAMILY_NAMES } from "./tasks/families.js";
import { generate, type KeyedTask } from "./tasks/generate.js";
import { NAME } from "./tasks/id.js";
import { LEVEL_NAMES } from "./tasks/levels.js";
import { select, splits } from "./tasks/select.js";

export const prorationBench = singleTurn({
  name: NAME,
  version: VERSION,
  summary: declared.summary,
  variants: declared.variants,
  ids: { splits, select, parse: (id) => id },
  idSelectors: declared.selectors,
  axes: {
    family: { title: "Family", names: FAMILY_NAMES },
    level: { title: "Level", names: LEVEL_NAMES },
    rendering: { title: "Rendering" },
  },
  rules: RULE_TITLES,
  draw: generate,
  labels: ({ split, family, level, rendering }) => ({ split, family, level, rendering }),
  prompt: (task, { submitTool }) => ({ messages: promptOf(task, submitTool) }),
  answer: (task: KeyedTask) => answerSchema(formOf(task)),
  key: keyOf,
  score: scoreAnswer,
  unreadable: (task) => scoreAnswer(undefined, task),
  solution: workedReply,
  explain: (task, { reply }) => diagnose(task, reply),
  policies: PLAYERS,
  cheapPolicies: Object.keys(CHEAP_PLAYERS),

  async calc(input) {
    const { calculate } = await import("../../billing/calc/calculate.js");
    return calculate(input);
  },

  async *gates({ full }) {
    const { gates } = await import("./gates/gates.js");
    yield* gates(full);
  },
});
