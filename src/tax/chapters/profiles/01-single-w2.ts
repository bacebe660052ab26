import type { Chapter } from "../chapter.js";
import type { Draft } from "../draft.js";
import { filers } from "../parts/people.js";
import { beforeDeduction, earn } from "../parts/wages.js";

/** Wages that leave taxable income near the top of one of the lowest brackets. */
export function earnNearBracketTop(draft: Draft, brackets: number): void {
  const top = draft.random.pick(draft.law.bracketTops.slice(0, brackets));
  earn(draft, beforeDeduction(draft, draft.near(top, 2_400)));
}

export const SINGLE_W2: Chapter = {
  number: 1,
  slug: "single_w2_standard",
  title: "Single, one W-2",
  adds: "Wages, the standard deduction, the rate schedule and withholding",
  opens: [],
  profiles: {
    anyWage: {
      weight: 6,
      statuses: ["single"],
      draw(draft) {
        filers(draft, [22, 63]);
        earn(draft, draft.between(19_000, draft.random.pick([70_000, 188_000])));
      },
    },
    nearBracketTop: {
      weight: 6,
      statuses: ["single"],
      draw(draft) {
        filers(draft);
        earnNearBracketTop(draft, 3);
      },
    },
    claimedByParents: {
      weight: 2,
      statuses: ["single"],
      draw(draft) {
        filers(draft, [18, 23]);
        draft.household.taxpayer = { ...draft.household.taxpayer, fullTimeStudent: true };
        draft.household.claimedAsDependent = true;
        earn(draft, draft.between(500, draft.law.standardDeduction));
      },
    },
  },
};
