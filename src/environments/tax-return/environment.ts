import { type Content, type SingleTurnEnvironment, singleTurn } from "../../kit/index.js";
import { answerSchema, rightAnswer } from "./answer.js";
import { declared, SELECTORS } from "./declarations.js";
import { draw, type ReturnTask } from "./draw.js";
import { explain, workedReply } from "./explain.js";
import { draftGates, floorGates } from "./gates.js";
import { LEVELS } from "./levels.js";
import { CHEAP_PLAYERS, PLAYERS } from "./policies.js";
import { promptOf } from "./prompt.js";
import { score } from "./score.js";

const GATED_TASKS = { usual: 200, full: 500 };
/** A scanned task's pages take megabytes. */
const REMEMBERED_TASKS = 128;

const levelNames = Object.fromEntries(Object.entries(LEVELS).map(([level, { name }]) => [level, name]));

export const taxReturn: SingleTurnEnvironment<ReturnTask, object, Content> = singleTurn({
  name: "tax-return",
  summary: declared.summary,
  selectors: SELECTORS,
  variants: declared.variants,
  exclusiveVariants: [["pdf", "scan"]],
  axes: { mode: { title: "Mode" }, level: { title: "Level", names: levelNames } },
  rememberedTasks: REMEMBERED_TASKS,
  draw,
  prompt: promptOf,
  answer: answerSchema,
  key: rightAnswer,
  score,
  unreadable: (task) => ({ ...score(undefined, task), dense: 0 }),
  solution: workedReply,
  explain,
  policies: PLAYERS,
  cheapPolicies: Object.keys(CHEAP_PLAYERS),

  gates({ full }) {
    const { size, idAt } = taxReturn.select({ num_tasks: full ? GATED_TASKS.full : GATED_TASKS.usual });
    const tasks = Array.from({ length: size }, (_, index) => taxReturn.drawn(idAt(index)));
    return [...floorGates(tasks), ...draftGates(tasks)];
  },
});
