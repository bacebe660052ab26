import { ANY_STATUS, type Chapter, NOT_SEPARATE, SINGLE_OR_JOINT } from "../chapter.js";
import { type Draft, inCents, inDollars } from "../draft.js";
import { business, estimatedPayments, k1, limitingFacts, rental } from "../parts/businesses.js";
import * as claims from "../parts/credits.js";
import { homeowner, perhapsHomeowner } from "../parts/deductions.js";
import * as paid from "../parts/forms-1099.js";
import { lossCarryover, sales, someSales } from "../parts/gains.js";
import { family, filers, MIDDLE_AGED, RETIRED } from "../parts/people.js";
import { earn, earnUpTo } from "../parts/wages.js";
import { earnPastQbiThreshold, largeProfit } from "./07-self-employment.js";
import { childCare, studies } from "./09-credits.js";

function portfolio(draft: Draft): void {
  paid.interest(draft, draft.between(300, 5_000));
  paid.dividends(draft, draft.between(900, 8_000));
  someSales(draft);
  if (draft.random.chance(0.25)) lossCarryover(draft);
}

export const COMBINED: Chapter = {
  number: 10,
  slug: "combined_amt",
  title: "Everything combined",
  adds: "Most of the earlier chapters on one return, and some alternative minimum tax",
  opens: ["1040.17"],
  profiles: {
    busyFamily: {
      weight: 4,
      statuses: ["joint", "joint", "joint", "head"],
      draw(draft) {
        const { random } = draft;
        filers(draft, MIDDLE_AGED);
        childCare(draft);
        studies(draft);
        portfolio(draft);
        business(draft, draft.anyOwner(), draft.between(5_000, 24_000));
        if (random.chance(0.5)) rental(draft, draft.between(800, 7_000));
        if (random.chance(0.3)) paid.unemployment(draft, draft.between(1_500, 6_000));
        if (random.chance(0.4)) claims.hsa(draft);
        earnUpTo(draft, draft.percentOf(inCents(draft.law.educationStart), 80, 99));
        if (random.chance(0.6)) claims.studentLoans(draft);
        if (random.chance(0.5)) claims.fullIra(draft, draft.anyOwner());
        perhapsHomeowner(draft, 0.6);
      },
    },
    prosperousOwner: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = largeProfit(draft);
        const facts = limitingFacts(draft, profit, draft.random.chance(0.3));
        family(draft);
        portfolio(draft);
        if (draft.random.chance(0.6)) business(draft, "taxpayer", profit, facts);
        else k1(draft, "shareholder", profit, facts);
        if (draft.random.chance(0.5)) rental(draft, draft.between(2_000, 15_000));
        earnPastQbiThreshold(draft);
        homeowner(draft, draft.between(400_000, 950_000));
        estimatedPayments(draft, profit);
      },
    },
    manySmallIncomes: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        family(draft);
        paid.savings(draft, 0.9);
        earn(draft, draft.between(18_000, 45_000));
        business(draft, draft.anyOwner(), draft.between(2_000, 12_000));
        k1(draft, "limitedPartner", draft.between(500, 7_000));
        paid.unemployment(draft, draft.between(900, 5_000));
        claims.ira(draft, "taxpayer", draft.between(500, 3_000));
        claims.studentLoans(draft);
        claims.educatorExpenses(draft);
      },
    },
    activeRetirement: {
      weight: 2,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, RETIRED);
        portfolio(draft);
        paid.socialSecurity(draft);
        paid.pensions(draft, draft.between(12_000, 70_000));
        business(draft, "taxpayer", draft.between(3_000, 25_000));
        k1(draft, "limitedPartner", draft.between(2_000, 15_000));
        rental(draft, draft.between(1_000, 12_000));
        perhapsHomeowner(draft, 0.5);
        estimatedPayments(draft, draft.between(20_000, 60_000));
      },
    },
    minimumTax: {
      weight: 3,
      statuses: ["single", "single", "head", "joint", "separate"],
      shows: "1040.17",
      draw(draft) {
        const { amtExemptionStart, amtExemption, amtPhaseOutRate } = draft.law;
        // The exemption must be well on its way out before the minimum tax overtakes the regular tax.
        const range = inDollars(amtExemption.over(amtPhaseOutRate));
        const agi = inDollars(amtExemptionStart) + draft.random.int(Math.floor(range / 2), range);
        const gain = draft.between(agi - 260_000, agi - 130_000);
        family(draft);
        sales(draft, 0n, gain);
        if (draft.random.chance(0.5)) paid.interest(draft, draft.between(500, 9_000));
        earnUpTo(draft, draft.withCents(agi));
        perhapsHomeowner(draft, 0.4);
        estimatedPayments(draft, gain);
      },
    },
  },
};
