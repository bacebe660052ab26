import type { Chapter } from "../chapter.js";
import { filers } from "../parts/people.js";
import { job, jobs } from "../parts/wages.js";
import { earnNearBracketTop } from "./01-single-w2.js";

export const JOINT: Chapter = {
  number: 2,
  slug: "joint_multiple_w2",
  title: "Married filing jointly",
  adds: "A joint return with several W-2s, and Social Security tax that two employers over-withheld",
  opens: ["sch3.11"],
  profiles: {
    twoEarners: {
      weight: 4,
      statuses: ["joint"],
      draw(draft) {
        filers(draft);
        jobs(draft, "taxpayer", draft.between(18_000, 135_000));
        jobs(draft, "spouse", draft.between(9_000, 95_000));
      },
    },
    nearBracketTop: {
      weight: 4,
      statuses: ["joint"],
      draw(draft) {
        filers(draft);
        job(draft, "spouse", draft.between(400, 1_200));
        earnNearBracketTop(draft, 3);
      },
    },
    changedEmployer: {
      weight: 2,
      statuses: ["joint"],
      draw(draft) {
        filers(draft);
        for (const wages of draft.split(draft.near(draft.law.wageBase, 30_000), 2)) job(draft, "taxpayer", wages);
        jobs(draft, "spouse", draft.between(12_000, 40_000));
      },
    },
  },
};
