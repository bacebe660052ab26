import { entryFor } from "../../forms/filing.js";
import type { Cents } from "../../household/index.js";
import { type Chapter, PARENTS, SINGLE_OR_JOINT } from "../chapter.js";
import type { Draft } from "../draft.js";
import { children, filers, MIDDLE_AGED, otherDependent, RAISING_CHILDREN } from "../parts/people.js";
import { earn } from "../parts/wages.js";

/** An income in one stretch of the earned income credit, for the dependents drawn so far. */
export function eicIncome(draft: Draft, stretch: "phaseIn" | "plateau" | "phaseOut"): Cents {
  const { law, household } = draft;
  const count = household.dependents.length;
  const maximum = entryFor(law.eicMaximums, count);
  const fullAt = maximum.over(entryFor(law.eicRates, count));
  const start = entryFor(law.eicStarts, count);
  if (stretch === "phaseIn") return draft.between(3_000, fullAt);
  if (stretch === "plateau") return draft.between(fullAt, start);
  return draft.within(start, maximum.over(entryFor(law.eicPhaseOutRates, count)));
}

export function parentsOf(draft: Draft, least: number, most: number): void {
  filers(draft, RAISING_CHILDREN);
  children(draft, draft.random.int(least, most));
}

export const DEPENDENTS: Chapter = {
  number: 3,
  slug: "dependents_credits",
  title: "Dependents",
  adds: "Head of household, the child and other dependent credits, the additional child tax credit and the EIC",
  opens: ["1040.27"],
  profiles: {
    lowEarnings: {
      weight: 3,
      statuses: PARENTS,
      draw(draft) {
        parentsOf(draft, 1, 4);
        earn(draft, eicIncome(draft, draft.random.pick(["phaseIn", "phaseIn", "plateau"])));
      },
    },
    creditPhasingOut: {
      weight: 4,
      statuses: [...PARENTS, "separate"],
      shows: "1040.27",
      draw(draft) {
        parentsOf(draft, 1, 3);
        earn(draft, eicIncome(draft, "phaseOut"));
      },
    },
    mixedDependentsOnLowPay: {
      weight: 5,
      statuses: PARENTS,
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        draft.repeat(1, 2, () => otherDependent(draft));
        earn(draft, draft.between(16_000, 56_000));
      },
    },
    mixedDependents: {
      weight: 4,
      statuses: [...PARENTS, "separate"],
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        children(draft, draft.random.int(1, 3));
        draft.repeat(0, 2, () => otherDependent(draft));
        earn(draft, draft.between(55_000, 165_000));
      },
    },
    childless: {
      weight: 3,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, [draft.law.eicYoungestAge - 3, draft.law.eicYoungestAge + 3]);
        earn(draft, eicIncome(draft, draft.random.pick(["phaseIn", "phaseOut", "phaseOut"])));
      },
    },
  },
};
