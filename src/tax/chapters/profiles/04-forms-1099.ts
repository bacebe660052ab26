import type { Cents } from "../../household/index.js";
import { ANY_STATUS, type Chapter, PARENTS, SINGLE_OR_JOINT } from "../chapter.js";
import { type Draft, inCents } from "../draft.js";
import * as paid from "../parts/forms-1099.js";
import { family, filers, RETIRED } from "../parts/people.js";
import { earn, shortOfAgi } from "../parts/wages.js";
import { eicIncome, parentsOf } from "./03-dependents.js";

/** Benefits, and the pensions that bring other income plus half the benefits to about this much. */
export function retire(draft: Draft, provisionalIncome: Cents): void {
  const otherIncome = shortOfAgi(draft, provisionalIncome);
  paid.pensions(draft, otherIncome - paid.socialSecurity(draft) / 2n);
}

export const FORMS_1099: Chapter = {
  number: 4,
  slug: "forms_1099",
  title: "Forms 1099",
  adds: "Interest, dividends, pensions, unemployment and Social Security; age and blindness",
  opens: [],
  profiles: {
    workerWithSavings: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(32_000, 120_000));
        paid.interest(draft, draft.between(150, 6_000));
        paid.dividends(draft, draft.between(400, 7_000));
        if (draft.random.chance(0.6)) paid.distribution(draft, draft.anyOwner(), draft.between(1_500, 18_000));
        if (draft.random.chance(0.5)) paid.rollover(draft);
      },
    },
    modestRetirement: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        const { benefitsBase, benefitsAdjustedBase } = draft.law;
        filers(draft, [63, RETIRED[1]]);
        paid.interest(draft, draft.between(200, 3_500), draft.maybe(0.5, draft.between(300, 3_000)));
        retire(draft, draft.near(draft.random.pick([benefitsBase, benefitsAdjustedBase]), 9_000));
      },
    },
    comfortableRetirement: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        filers(draft, RETIRED);
        paid.savings(draft, 0.9);
        earn(draft, draft.maybe(0.3, draft.between(5_000, 25_000)));
        retire(draft, draft.between(52_000, 135_000));
      },
    },
    laidOff: {
      weight: 3,
      statuses: PARENTS,
      draw(draft) {
        parentsOf(draft, 1, 3);
        earn(draft, eicIncome(draft, draft.random.pick(["plateau", "phaseOut"])));
        paid.unemployment(draft, draft.between(2_500, 13_000));
        paid.savings(draft, 0.3);
      },
    },
    largeFamilyWithAnInheritance: {
      weight: 3,
      statuses: PARENTS,
      draw(draft) {
        parentsOf(draft, 3, 4);
        earn(draft, draft.near(draft.law.refundableChildCreditFloor, draft.random.pick([2_100, 2_100, 3_000])));
        paid.interest(draft, draft.near(draft.law.eicInvestmentLimit, 1_500));
      },
    },
    smallPensionOnly: {
      weight: 2,
      statuses: ["single"],
      shows: "sch3.6d",
      draw(draft) {
        const { standardDeduction, agedOrBlindAddition } = draft.law;
        filers(draft, RETIRED);
        paid.pensions(draft, inCents(standardDeduction.plus(agedOrBlindAddition)) + draft.between(40, 850));
      },
    },
    stillWorking: {
      weight: 1,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, [draft.law.seniorAge - 1, draft.law.seniorAge + 2]);
        earn(draft, draft.between(24_000, 90_000));
        paid.savings(draft, 1);
      },
    },
  },
};
