/** What a reader must know before trusting a run's figures. `report`, its HTML file and the viewer all show these. */
import type { Summary } from "../runs/summary.js";
import type { Analysis } from "./analysis.js";
import type { Regrade } from "./regrade.js";
import { counted, decimal, percent, whole } from "./wording.js";

export function coverageCaution({ complete, scored, unscored, missing }: Summary): string[] {
  return complete
    ? []
    : [`INCOMPLETE: these figures cover ${whole(scored)} of ${whole(scored + unscored + missing)} rollouts`];
}

function regradeCautions(regrade: Regrade | null): string[] {
  const { checked = 0, different = 0, unchecked = 0, problem } = regrade ?? {};
  const differs = `REGRADE DIFFERS on ${whole(different)} of ${whole(checked)} rollouts. This report uses the new grades.`;
  const left = `NOT REGRADED: ${whole(unchecked)}, which keep their logged scores: ${problem ?? ""}`;
  return [...(different > 0 ? [differs] : []), ...(unchecked > 0 ? [left] : [])];
}

function floorCautions({ floor, lookalikes = [], mean_reward }: Analysis): string[] {
  const cautions = lookalikes.map(({ policy, where, share }) => {
    const subject = where ? `In ${where.label} ${where.value}, this run` : "This run";
    const evidence = `it fares just as that does on ${percent(share)} of the tasks that the policy gets wrong`;
    return `${subject} looks like the cheap policy ${policy}: ${evidence}. Its score there is no sign of skill.`;
  });
  const best = floor?.reward;
  if (cautions.length > 0 || !best || best.mean === 0 || mean_reward === null || mean_reward > best.mean)
    return cautions;
  return [
    `This run earns no more than the cheap policy ${best.policy}, which gets ${decimal(best.mean)} on its tasks.`,
  ];
}

function ungradedCaution({ episodes }: Analysis): string[] {
  if (!episodes?.never_graded) return [];
  const { count, never_graded } = episodes;
  const ungraded = `No engine was graded in ${whole(never_graded)} of ${counted(count + never_graded, "episode")}.`;
  return [count > 0 ? `${ungraded} They score 0, and the figures on engines cover the others.` : ungraded];
}

export function cautionsOf(analysis: Analysis, regrade: Regrade | null): string[] {
  return [
    ...coverageCaution(analysis),
    ...regradeCautions(regrade),
    ...floorCautions(analysis),
    ...ungradedCaution(analysis),
  ];
}
