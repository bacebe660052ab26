import { ANY_STATUS, type Chapter } from "../chapter.js";
import { homeowner } from "../parts/deductions.js";
import { dividends, interest } from "../parts/forms-1099.js";
import { sales } from "../parts/gains.js";
import { gambling, livesInAlaska, personalPayments, royaltiesOrPrize } from "../parts/other-income.js";
import { uncollectedTaxes } from "../parts/pay.js";
import { family, filers } from "../parts/people.js";
import { earn, job } from "../parts/wages.js";

export const UNEARNED: Chapter = {
  number: 14,
  slug: "children_other_income",
  title: "Children's and other income",
  adds: "Form 8615, gambling on Form W-2G, and Forms 1099-MISC and 1099-K outside a business",
  opens: [],
  profiles: {
    childWithInvestments: {
      weight: 1,
      statuses: ["single"],
      shows: "f8615.5",
      draw(draft) {
        const { random, household } = draft;
        filers(draft, [12, 22]);
        const { age } = household.taxpayer;
        draft.amendFiler("taxpayer", { blind: false, fullTimeStudent: true });
        household.claimedAsDependent = true;
        const taxableIncome = draft.between(45_000, 420_000);
        household.parent = {
          status: random.pick(["joint", "joint", "head", "single"] as const),
          taxableIncome,
          dividendsAndGains: draft.maybe(0.5, draft.percentOf(taxableIncome, 2, 20)),
          otherChildrensIncome: draft.maybe(0.4, draft.between(1_000, 12_000)),
        };
        if (age >= 16) draft.perhaps(0.6, () => job(draft, "taxpayer", draft.between(1_500, 11_000)));
        interest(draft, draft.between(500, 9_000));
        draft.perhaps(0.6, () => dividends(draft, draft.between(800, 9_000)));
        draft.perhaps(0.3, () => sales(draft, 0n, draft.between(1_000, 12_000)));
        draft.perhaps(0.4, livesInAlaska);
        draft.perhaps(0.4, royaltiesOrPrize);
      },
    },
    gambler: {
      weight: 1,
      statuses: ANY_STATUS,
      shows: "schA.16",
      draw(draft) {
        family(draft);
        earn(draft, draft.between(45_000, 115_000));
        draft.perhaps(0.5, uncollectedTaxes);
        gambling(draft, 22_000);
        homeowner(draft, draft.between(150_000, 450_000));
        draft.perhaps(0.7, royaltiesOrPrize);
        draft.perhaps(0.4, personalPayments);
      },
    },
  },
};
