import { entryFor } from "../../forms/filing.js";
import { ANY_STATUS, type Chapter, PARENTS, SINGLE_OR_JOINT } from "../chapter.js";
import { estimatedPayments } from "../parts/businesses.js";
import { perhapsHomeowner } from "../parts/deductions.js";
import { dividends, interest, savings } from "../parts/forms-1099.js";
import { lossCarryover, sales, someSales } from "../parts/gains.js";
import { family, filers, RETIRED } from "../parts/people.js";
import { beforeDeduction, earn, earnUpTo, shortOfAgi } from "../parts/wages.js";
import { parentsOf } from "./03-dependents.js";
import { retire } from "./04-forms-1099.js";

export const CAPITAL_GAINS: Chapter = {
  number: 6,
  slug: "capital_gains",
  title: "Capital gains",
  adds: "Lots on Form 1099-B, holding periods, the loss limit, preferential rates and net investment income tax",
  opens: ["sch2.12"],
  profiles: {
    acrossTheLowestRate: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        sales(draft, draft.between(-2_500, 4_000), draft.between(6_000, 20_000));
        dividends(draft, draft.between(400, 4_000));
        earnUpTo(draft, beforeDeduction(draft, draft.near(entryFor(draft.law.gainBracketTops, 0), 9_000)));
      },
    },
    losingYear: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(48_000, 115_000));
        sales(draft, draft.between(-9_000, 1_500), draft.between(-8_000, 3_000));
        if (draft.random.chance(0.5)) lossCarryover(draft);
        savings(draft);
        perhapsHomeowner(draft);
      },
    },
    retiredInvestor: {
      weight: 2,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, RETIRED);
        someSales(draft);
        dividends(draft, draft.between(2_000, 16_000));
        if (draft.random.chance(0.4)) lossCarryover(draft);
        retire(draft, draft.between(45_000, 130_000));
      },
    },
    nearTheInvestmentTax: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        sales(draft, draft.between(-6_000, 15_000), draft.between(30_000, 60_000));
        dividends(draft, draft.between(3_000, 14_000));
        interest(draft, draft.between(800, 7_000));
        earnUpTo(draft, draft.near(draft.law.niitThreshold, 30_000));
        perhapsHomeowner(draft, 0.4);
      },
    },
    childCreditPhasingOut: {
      weight: 3,
      statuses: PARENTS,
      shows: "sch8812.12",
      draw(draft) {
        parentsOf(draft, 1, 3);
        earn(draft, draft.between(110_000, 180_000));
        savings(draft);
        const gain = shortOfAgi(draft, draft.within(draft.law.childCreditStart, 35_000));
        sales(draft, 0n, gain);
        estimatedPayments(draft, gain);
      },
    },
    acrossTheHighestRate: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        const taxableIncome = draft.within(entryFor(draft.law.gainBracketTops, 1), 40_000);
        family(draft);
        earn(draft, draft.between(60_000, 115_000));
        dividends(draft, draft.between(3_000, 20_000));
        const gain = shortOfAgi(draft, beforeDeduction(draft, taxableIncome));
        sales(draft, 0n, gain);
        estimatedPayments(draft, gain);
      },
    },
  },
};
