import { RULE_TITLES, VERSION } from "../../billing/rulebook/rulebook.js";
import { singleTurn } from "../../kit/index.js";
import { declared } from "./declarations.js";
import { STEPS } from "./drills/drill.js";
import { CHEAP_PLAYERS, PLAYERS } from "./players/players.js";
import { type Posed, pose } from "./posed.js";
import { FAMILY_NAMES } from "./tasks/families.js";
import { parseId } from "./tasks/id.js";
import { LEVEL_NAMES } from "./tasks/levels.js";
import { select, splits } from "./tasks/select.js";
import { NAME } from "./tasks/variants.js";

const STEP_NAMES = Object.fromEntries(Object.entries(STEPS).map(([step, { title }]) => [step, title]));

export const prorationBench = singleTurn({
  name: NAME,
  version: VERSION,
  summary: declared.summary,
  variants: declared.variants,
  ids: { splits, select, parse: parseId },
  idSelectors: declared.selectors,
  axes: {
    family: { title: "Family", names: { ...FAMILY_NAMES, ...STEP_NAMES } },
    level: { title: "Level", names: LEVEL_NAMES },
    rendering: { title: "Rendering" },
  },
  rules: RULE_TITLES,
  draw: pose,
  labels: (task) => task.labels,
  prompt: (task, { submitTool }) => ({ messages: task.prompt(submitTool) }),
  answer: (task: Posed) => task.schema(),
  key: (task) => task.key(),
  score: (answer, task) => task.score(answer),
  unreadable: (task) => task.score(undefined),
  solution: (task) => task.solution(),
  explain: (task, work) => task.explain(work),
  policies: Object.fromEntries(Object.keys(PLAYERS).map((name) => [name, (task: Posed) => task.play(name)])),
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
