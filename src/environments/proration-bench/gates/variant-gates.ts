import { invoicesOf } from "../../../billing/bill.js";
import { everyCase, type Gate, gradeFrom, parseReply } from "../../../kit/index.js";
import { rulesTested } from "../diagnosis.js";
import { CHEAP_PLAYERS } from "../players/players.js";
import type { Posed } from "../posed.js";
import { promptOf } from "../prompt/prompt.js";
import type { KeyedTask } from "../tasks/generate.js";

function earnings(tasks: readonly Posed[], player: string) {
  let [reward, dense] = [0, 0];
  for (const task of tasks) {
    const parsed = parseReply(task.play(player), task.schema());
    const grade = gradeFrom("answer" in parsed ? task.score(parsed.answer) : 0);
    reward += grade.reward;
    dense += grade.dense ?? 0;
  }
  return { player, reward: reward / tasks.length, dense: dense / tasks.length };
}

/** No cheap policy may average more than the ceiling, in `reward` or in `dense`. */
export function floorGate(tasks: readonly Posed[], ceiling: number): Gate {
  const earned = Object.keys(CHEAP_PLAYERS).map((player) => earnings(tasks, player));
  const best = earned.reduce((a, b) => (Math.max(b.reward, b.dense) > Math.max(a.reward, a.dense) ? b : a));
  return {
    name: "cheap policies",
    passed: Math.max(best.reward, best.dense) <= ceiling,
    detail: `the best is ${best.player}, with reward ${best.reward.toFixed(3)} and dense ${best.dense.toFixed(3)}; at most ${ceiling}`,
  };
}

/** A shortened prompt must still state each rule that the key rests on, and each word and fault that it holds. */
export function enoughRulesGate(tasks: readonly KeyedTask[], prompt = promptOf): Gate {
  return everyCase("enough rules", "prompts state all that their key needs", tasks, (task) => {
    const [rules = ""] = (prompt(task)[0]?.content ?? "").split("# Worked example");
    const invoices = invoicesOf(task.bill);
    const needed = [
      ...rulesTested(task).map((rule) => `\n${rule}. `),
      ...invoices
        .flatMap(({ decision, changes }) => [decision, ...changes.map(({ kind }) => kind)])
        .map((word) => `"${word}"`),
      ...invoices.flatMap(({ reason_codes }) => reason_codes),
      ...(task.review?.bugs.map(({ effect }) => effect) ?? []),
    ];
    const missing = needed.find((text) => !rules.includes(text));
    return missing && `${task.id} lacks ${missing.trim()}`;
  });
}
