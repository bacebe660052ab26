import { ANY_STATUS, type Chapter, SINGLE_OR_JOINT } from "../chapter.js";
import { type Draft, inCents } from "../draft.js";
import { iraWithBasis, oddLots, rareDistribution, specialGains } from "../parts/accounts.js";
import { business } from "../parts/businesses.js";
import { fullIra } from "../parts/credits.js";
import { interest, pensions, socialSecurity } from "../parts/forms-1099.js";
import { lossCarryover } from "../parts/gains.js";
import { hsaDistribution } from "../parts/health.js";
import { family, filers, RETIRED } from "../parts/people.js";
import { ownBenefits } from "../parts/proprietors.js";
import { earn } from "../parts/wages.js";
import { privateActivityBonds } from "./beyond-outside.js";

function holdings(draft: Draft): void {
  draft.perhaps(0.8, specialGains);
  oddLots(draft);
  draft.perhaps(0.3, lossCarryover);
  draft.perhaps(0.75, iraWithBasis);
  draft.perhaps(0.5, rareDistribution);
  if (draft.random.chance(0.75)) return;
  interest(draft, draft.between(200, 3_000));
  draft.amend("interest", { marketDiscount: draft.between(40, 600) });
}

function sideBusiness(draft: Draft): void {
  const profit = draft.between(8_000, 40_000);
  business(draft, "taxpayer", profit);
  ownBenefits(draft, profit);
  draft.perhaps(0.7, () => fullIra(draft, "taxpayer"));
}

export const ACCOUNTS: Chapter = {
  number: 13,
  slug: "basis_special_gains",
  title: "Basis and special gains",
  adds: "Form 8606, the rarer distribution codes, noncovered and undated lots, and 28% and section 1250 gains",
  opens: [],
  profiles: {
    highEarner: {
      weight: 5,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.percentOf(inCents(draft.law.qbiThreshold), 45, 150), { retirementPlan: false });
        draft.perhaps(0.35, sideBusiness);
        holdings(draft);
      },
    },
    retiree: {
      weight: 3,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, RETIRED);
        socialSecurity(draft);
        pensions(draft, draft.between(10_000, 90_000));
        holdings(draft);
        draft.perhaps(0.5, hsaDistribution);
        draft.perhaps(0.4, privateActivityBonds);
      },
    },
  },
};
