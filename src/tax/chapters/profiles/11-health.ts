import { type Chapter, NOT_SEPARATE, SINGLE_OR_JOINT } from "../chapter.js";
import type { Draft } from "../draft.js";
import { business } from "../parts/businesses.js";
import { educatorExpenses, hsa } from "../parts/credits.js";
import { perhapsHomeowner } from "../parts/deductions.js";
import { interest, pensions, socialSecurity } from "../parts/forms-1099.js";
import { hsaDistribution, marketplacePolicy, povertyLine } from "../parts/health.js";
import { livesInAlaska } from "../parts/other-income.js";
import { child, family, filers, MIDDLE_AGED } from "../parts/people.js";
import { homeOffice } from "../parts/proprietors.js";
import { earn, earnUpTo } from "../parts/wages.js";

function home(draft: Draft): void {
  draft.perhaps(0.1, () => Object.assign(draft.household, { residence: "hawaii" }));
  draft.perhaps(0.4, livesInAlaska);
  draft.perhaps(0.65, hsaDistribution);
}

function sideLineFromHome(draft: Draft): void {
  business(draft, draft.anyOwner(), draft.between(1_000, 3_500));
  homeOffice(draft, "rented");
}

export const HEALTH: Chapter = {
  number: 11,
  slug: "health_coverage",
  title: "Health coverage",
  adds: "The premium tax credit with Form 1095-A, and distributions from an HSA",
  opens: [],
  profiles: {
    insuredFamily: {
      weight: 8,
      statuses: [...NOT_SEPARATE, "separate"],
      draw(draft) {
        family(draft);
        home(draft);
        draft.perhaps(0.4, hsa);
        draft.perhaps(0.3, sideLineFromHome);
        earnUpTo(draft, draft.percentOf(povertyLine(draft), 130, 480));
        marketplacePolicy(draft);
        draft.perhaps(0.3, educatorExpenses);
        if (draft.household.businesses.length === 0) perhapsHomeowner(draft, 0.2);
      },
    },
    workingTeenager: {
      weight: 2,
      statuses: ["head", "joint"],
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        child(draft, [17, 18], { modifiedAgi: draft.between(16_500, 22_000) });
        home(draft);
        earnUpTo(draft, draft.percentOf(povertyLine(draft), 130, 300));
        marketplacePolicy(draft);
      },
    },
    retiredEarly: {
      weight: 2,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, [62, 64]);
        home(draft);
        socialSecurity(draft);
        pensions(draft, draft.between(5_000, 25_000));
        interest(draft, draft.between(200, 2_000), draft.between(300, 3_000));
        marketplacePolicy(draft);
      },
    },
    belowThePovertyLine: {
      weight: 1,
      statuses: ["single", "head"],
      draw(draft) {
        filers(draft);
        earn(draft, draft.percentOf(povertyLine(draft), 60, 102));
        marketplacePolicy(draft, draft.random.chance(0.4));
      },
    },
  },
};
