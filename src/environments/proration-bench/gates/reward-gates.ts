import { BUGS } from "../../../billing/bugs/catalogue.js";
import type { Gate } from "../../../kit/index.js";
import { everyCase } from "../../../kit/index.js";
import { diagnose } from "../diagnosis.js";
import { gradeReply, PARTIAL_CREDIT_CAP } from "../grading/grade.js";
import { keyOf } from "../grading/key.js";
import type { Player } from "../players/made-up.js";
import { approves, buggyPlayer, DEGENERATE_PLAYERS } from "../players/players.js";
import { workedReply } from "../solution.js";
import type { KeyedTask } from "../tasks/generate.js";
import { bites } from "../tasks/planting.js";
import { MALFORMED_REPLIES } from "./malformed.js";

export type Grader = typeof gradeReply;

const DEGENERATE_CEILING = 0.1;

const meanReward = (tasks: readonly KeyedTask[], play: Player, grade: Grader): number =>
  tasks.reduce((total, task) => total + grade(task, play(task)).reward, 0) / tasks.length;

export const oracleGate = (tasks: readonly KeyedTask[], grade: Grader = gradeReply): Gate =>
  everyCase("oracle scores 1", "tasks", tasks, (task) => grade(task, workedReply(task)).reward !== 1 && task.id);

/** Calculations and reviews are held to the ceiling apart, so that neither can hide the other. */
export function degenerateGates(tasks: readonly KeyedTask[], grade: Grader = gradeReply): Gate[] {
  const kinds = [tasks.filter(({ review }) => !review), tasks.filter(({ review }) => review)];
  return Object.entries(DEGENERATE_PLAYERS).map(([name, play]) => {
    const [calculations = Number.NaN, reviews = Number.NaN] = kinds.map((some) => meanReward(some, play, grade));
    return {
      name: `policy ${name}`,
      passed: Math.max(calculations, reviews) <= DEGENERATE_CEILING,
      detail: `${calculations.toFixed(3)} on calculations, ${reviews.toFixed(3)} on reviews; at most ${DEGENERATE_CEILING}`,
    };
  });
}

export function approvalGate(tasks: readonly KeyedTask[], grade: Grader = gradeReply): Gate {
  const reviews = tasks.filter(({ review }) => review);
  const buggy = reviews.filter(({ review }) => review?.bugs.length);
  const floor = `floor on all reviews ${meanReward(reviews, approves, grade).toFixed(3)}`;
  return everyCase(
    "policy approve",
    `buggy outputs earn 0; ${floor}`,
    buggy,
    (task) => grade(task, approves(task)).reward > 0 && task.id,
  );
}

/** Each bug with the tasks whose result it alters, and its player's replies to them. */
function bittenReplies(tasks: readonly KeyedTask[]) {
  return BUGS.map((bug) => {
    const play = buggyPlayer(bug);
    const bitten = tasks.filter(({ facts, bill }) => bites(bug, facts, bill));
    return { bug, replies: bitten.map((task) => ({ task, reply: play(task) })) };
  });
}

export function singleBugGates(tasks: readonly KeyedTask[], grade: Grader = gradeReply, explain = diagnose): Gate[] {
  const bitten = bittenReplies(tasks);
  const missGate = everyCase("single-bug policies", "miss 1 wherever they bite", bitten, ({ bug, replies }) => {
    if (replies.length === 0) return `${bug.name} never bites`;
    const overpaid = replies.find(({ task, reply }) => grade(task, reply).reward > PARTIAL_CREDIT_CAP);
    return overpaid && `${bug.name} on ${overpaid.task.id}`;
  });
  const cases = bitten.flatMap(({ bug, replies }) => replies.map((replied) => ({ bug, ...replied })));
  const diagnosisGate = everyCase(
    "diagnosis",
    "single-bug answers are traced to their bug",
    cases,
    ({ bug, task, reply }) => {
      return !explain(task, reply).mistakes.some(({ name }) => name === bug.name) && `${bug.name} on ${task.id}`;
    },
  );
  return [missGate, diagnosisGate];
}

export function malformedGate(tasks: readonly KeyedTask[], grade: Grader = gradeReply): Gate {
  return everyCase(
    "malformed replies",
    "kinds are parse failures that score 0",
    Object.entries(MALFORMED_REPLIES),
    ([kind, spoil]) => {
      if (tasks.length === 0) return `"${kind}" was tried on no task`;
      const excused = tasks.find((task) => {
        const { reward, parse_failed } = grade(task, spoil(JSON.stringify(keyOf(task))));
        return reward > 0 || !parse_failed;
      });
      return excused && `"${kind}" on ${excused.id}`;
    },
  );
}
