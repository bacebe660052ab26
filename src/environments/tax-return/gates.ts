import { everyCase, type Gate } from "../../kit/index.js";
import type { ReturnTask } from "./draw.js";
import { CHEAP_PLAYERS } from "./policies.js";
import { score } from "./score.js";

type Scorer = typeof score;

const MOST_CHEAP_REWARD = 0.05;
const MOST_CHEAP_DENSE = 0.2;
const RIGHT_DRAFTS = { least: 0.2, most: 0.47 };
/** Below this level, wages and the standard deduction are often the whole job. */
const FIRST_LEVEL_BEYOND_WAGES = 3;

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function floorGates(all: readonly ReturnTask[], scorer: Scorer = score): Gate[] {
  return Object.entries(CHEAP_PLAYERS).map(([name, play]) => {
    const least = name === "standard-deduction" ? FIRST_LEVEL_BEYOND_WAGES : 1;
    const tasks = all.filter(({ address }) => Number(address.chosen.level) >= least);
    const scores = tasks.map((task) => scorer(play(task), task));
    const reward = meanOf(scores.map((each) => each.reward));
    const dense = meanOf(scores.map((each) => each.dense ?? each.reward));
    const measured = `reward ${reward.toFixed(3)}, dense ${dense.toFixed(3)} on ${tasks.length} tasks from level ${least}`;
    return {
      name: `floor: ${name}`,
      passed: reward <= MOST_CHEAP_REWARD && dense <= MOST_CHEAP_DENSE,
      detail: `${measured}; at most ${MOST_CHEAP_REWARD} and ${MOST_CHEAP_DENSE}`,
    };
  });
}

export function draftGates(tasks: readonly ReturnTask[]): Gate[] {
  const audits = tasks.flatMap(({ draft, key, address }) => (draft ? { draft, key, id: address.id } : []));
  const share = meanOf(audits.map(({ draft }) => Number(draft.mistakes.length === 0)));
  return [
    {
      name: "about a third of drafts are right",
      passed: share >= RIGHT_DRAFTS.least && share <= RIGHT_DRAFTS.most,
      detail: `${share.toFixed(2)} of ${audits.length}; from ${RIGHT_DRAFTS.least} to ${RIGHT_DRAFTS.most}`,
    },
    everyCase("drafts add up", "drafts", audits, ({ draft: { lines }, id }) => {
      const at = (line: string) => lines[`1040.${line}`] ?? 0;
      const sums = [
        at("16") + at("17") - at("18"),
        at("22") + at("23") - at("24"),
        at("33") - at("24") - at("34") + at("37"),
      ];
      return sums.some((difference) => difference !== 0) && id;
    }),
    everyCase("a draft is wrong just where its key says", "drafts", audits, ({ draft, key, id }) => {
      const wrong = Object.keys(key).filter(
        (line) => line.startsWith("1040.") && (draft.lines[line] ?? 0) !== key[line],
      );
      const named = draft.mistakes.map(({ firstLine }) => firstLine);
      return (wrong[0] !== named[0] || !named.every((line) => wrong.includes(line))) && id;
    }),
  ];
}
