import type { Cents } from "../../household/index.js";
import { percent } from "../../law/provision.js";
import { ANY_STATUS, type Chapter, PARENTS, SINGLE_OR_JOINT } from "../chapter.js";
import { type Draft, inCents } from "../draft.js";
import { business, estimatedPayments, limitingFacts } from "../parts/businesses.js";
import { perhapsHomeowner } from "../parts/deductions.js";
import { dividends, savings } from "../parts/forms-1099.js";
import { someSales } from "../parts/gains.js";
import { family, filers } from "../parts/people.js";
import { beforeDeduction, earn, earnUpTo, jobs } from "../parts/wages.js";
import { eicIncome, parentsOf } from "./03-dependents.js";

/** Wages that put taxable income inside the range where the limits on the QBI deduction phase in, or past it. */
export function earnPastQbiThreshold(draft: Draft): void {
  const { qbiThreshold, qbiRange } = draft.law;
  earnUpTo(draft, beforeDeduction(draft, draft.within(qbiThreshold, qbiRange.times(percent("135")))));
}

export const largeProfit = (draft: Draft): Cents => draft.percentOf(inCents(draft.law.qbiThreshold), 35, 95);

export const SELF_EMPLOYMENT: Chapter = {
  number: 7,
  slug: "self_employment",
  title: "Self-employment",
  adds: "Schedule C, self-employment tax, the QBI deduction and Additional Medicare Tax",
  opens: ["sch2.11", "1040.25c"],
  profiles: {
    sideBusiness: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(40_000, 120_000));
        business(draft, draft.anyOwner(), draft.between(2_500, 32_000));
        dividends(draft, draft.between(600, 6_000), true);
        if (draft.random.chance(0.3)) someSales(draft);
        perhapsHomeowner(draft);
      },
    },
    barelyABusiness: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(35_000, 110_000));
        business(draft, draft.anyOwner(), draft.percentOf(inCents(draft.law.netEarningsFloor), 70, 118));
        savings(draft);
      },
    },
    fullTime: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = draft.between(38_000, 175_000);
        family(draft);
        business(draft, "taxpayer", profit);
        savings(draft);
        estimatedPayments(draft, profit);
      },
    },
    lowProfit: {
      weight: 2,
      statuses: PARENTS,
      draw(draft) {
        parentsOf(draft, 1, 3);
        const income = eicIncome(draft, draft.random.pick(["phaseIn", "phaseOut"]));
        const wages = draft.maybe(0.5, draft.percentOf(income, 20, 60));
        business(draft, "taxpayer", income - wages);
        earn(draft, wages);
      },
    },
    oneProfitOneLoss: {
      weight: 2,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(45_000, 110_000));
        business(draft, draft.anyOwner(), draft.between(12_000, 60_000));
        business(draft, draft.anyOwner(), draft.between(-14_000, -1_500));
        savings(draft);
      },
    },
    highWages: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        const { wageBase, additionalMedicareWithholdingStart } = draft.law;
        const profit = draft.between(15_000, 70_000);
        filers(draft);
        const wages = draft.random.pick([
          inCents(wageBase) - draft.percentOf(profit, 10, 80),
          draft.within(additionalMedicareWithholdingStart, 90_000),
        ]);
        jobs(draft, "taxpayer", wages);
        business(draft, "taxpayer", profit, limitingFacts(draft, profit, draft.random.chance(0.3)));
        savings(draft);
      },
    },
    pastTheQbiThreshold: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        const profit = largeProfit(draft);
        family(draft);
        business(draft, "taxpayer", profit, limitingFacts(draft, profit, draft.random.chance(0.4)));
        savings(draft);
        earnPastQbiThreshold(draft);
        estimatedPayments(draft, profit);
      },
    },
  },
};
