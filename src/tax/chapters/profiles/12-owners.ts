import { ANY_STATUS, type Chapter } from "../chapter.js";
import type { Draft } from "../draft.js";
import { business, estimatedPayments, k1, limitingFacts, rental } from "../parts/businesses.js";
import { fullIra } from "../parts/credits.js";
import { gifts } from "../parts/deductions.js";
import { pensions, savings } from "../parts/forms-1099.js";
import { family } from "../parts/people.js";
import { cardPayments, homeOffice, ownBenefits } from "../parts/proprietors.js";
import { earn } from "../parts/wages.js";
import { earnPastQbiThreshold, largeProfit } from "./07-self-employment.js";

function withSuspendedLosses(draft: Draft): void {
  rental(draft, draft.between(-9_000, 6_000));
  const rents = draft.household.rentals.at(-1)?.rents ?? 0n;
  const reported = draft.maybe(0.5, draft.percentOf(rents, 40, 100));
  draft.amend("rentals", {
    suspendedLoss: draft.between(3_000, 26_000),
    ...(reported > 0n && { rents: rents - reported, forms1099Misc: [{ rents: reported, federalWithheld: 0n }] }),
  });
  if (draft.random.chance(0.6)) return;
  k1(draft, "limitedPartner", draft.between(-4_000, 9_000));
  draft.amend("k1s", { suspendedLoss: draft.between(1_000, 9_000) });
}

function afterALossYear(draft: Draft): void {
  draft.household.qbiLossCarryover = draft.between(1_500, 24_000);
}

/** In a year with Schedule 1-A. */
function tipsFromClients(draft: Draft, profit: bigint): void {
  const { sstb } = draft.household.businesses.at(-1) ?? {};
  if (draft.law.schedule1A && !sstb) draft.amend("businesses", { qualifiedTips: draft.percentOf(profit, 20, 105) });
}

export const OWNERS: Chapter = {
  number: 12,
  slug: "owners_carryovers",
  title: "Owners and carryovers",
  adds: "The home office, SEP and health insurance deductions, Form 1099-K, and suspended passive and QBI losses",
  opens: [],
  profiles: {
    freelancer: {
      weight: 5,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = draft.between(14_000, 120_000);
        family(draft);
        business(draft, "taxpayer", profit);
        draft.perhaps(0.6, cardPayments);
        homeOffice(draft, draft.random.pick(["simplified", "owned", "owned", "rented"] as const));
        ownBenefits(draft, profit);
        pensions(draft, draft.maybe(0.4, draft.between(15_000, 45_000)));
        draft.perhaps(0.4, () => fullIra(draft, "taxpayer"));
        draft.perhaps(0.5, () => gifts(draft, "cash", draft.between(2_000, 9_000)));
        draft.perhaps(0.4, afterALossYear);
        draft.perhaps(0.4, withSuspendedLosses);
        estimatedPayments(draft, profit);
      },
    },
    officeEatsTheProfit: {
      weight: 6,
      statuses: ANY_STATUS,
      shows: "f8829.43",
      draw(draft) {
        family(draft);
        earn(draft, draft.between(45_000, 135_000));
        business(draft, draft.anyOwner(), draft.between(1_500, 5_500));
        draft.perhaps(0.5, cardPayments);
        homeOffice(draft, draft.random.pick(["rented", "rented", "owned"] as const));
        draft.perhaps(0.5, afterALossYear);
        draft.perhaps(0.6, withSuspendedLosses);
      },
    },
    smallTrade: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = draft.between(5_000, 18_000);
        family(draft);
        earn(draft, draft.between(40_000, 90_000));
        business(draft, draft.anyOwner(), profit);
        ownBenefits(draft, profit);
        tipsFromClients(draft, profit);
        savings(draft);
      },
    },
    prosperousFreelancer: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = largeProfit(draft);
        family(draft);
        business(draft, "taxpayer", profit, limitingFacts(draft, profit, draft.random.chance(0.3)));
        ownBenefits(draft, profit);
        draft.perhaps(0.6, afterALossYear);
        earnPastQbiThreshold(draft);
      },
    },
  },
};
