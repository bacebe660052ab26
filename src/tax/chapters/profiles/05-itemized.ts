import { ANY_STATUS, type Chapter, SINGLE_OR_JOINT } from "../chapter.js";
import { atRate, inCents } from "../draft.js";
import * as spent from "../parts/deductions.js";
import { pensions, savings, socialSecurity } from "../parts/forms-1099.js";
import { family, filers, RETIRED } from "../parts/people.js";
import { earn, earnUpTo } from "../parts/wages.js";

export const ITEMIZED: Chapter = {
  number: 5,
  slug: "itemized_deductions",
  title: "Itemized deductions",
  adds: "Schedule A: the cap on state and local taxes, mortgage interest, gifts and medical expenses",
  opens: [],
  profiles: {
    closeToTheStandardDeduction: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(55_000, 120_000));
        savings(draft);
        spent.homeowner(draft, draft.percentOf(inCents(draft.law.standardDeduction), 800, 1_800));
      },
    },
    largeMortgage: {
      weight: 4,
      statuses: ["joint", "joint", "single", "head", "separate"],
      shows: "schA.17",
      draw(draft) {
        const { law, random } = draft;
        const isOlder = random.chance(0.5);
        const limit = isOlder && random.chance(0.5) ? law.olderMortgageDebtLimit : law.mortgageDebtLimit;
        family(draft);
        savings(draft);
        earn(draft, draft.percentOf(inCents(law.additionalMedicareThreshold), 70, 92));
        spent.homeowner(draft, draft.near(limit, 180_000), isOlder ? spent.OLDER_LOAN : spent.newerLoan(draft));
      },
    },
    illness: {
      weight: 3,
      statuses: SINGLE_OR_JOINT,
      shows: "schA.17",
      draw(draft) {
        filers(draft, RETIRED);
        socialSecurity(draft);
        pensions(draft, draft.between(45_000, 110_000));
        savings(draft);
        spent.medicalBills(draft, draft.percentOf(inCents(draft.law.standardDeduction), 80, 160));
        spent.propertyTaxes(draft, draft.between(2_500, 9_000));
        spent.gifts(draft, "cash", draft.between(400, 5_000));
      },
    },
    largeGift: {
      weight: 5,
      statuses: ANY_STATUS,
      shows: "schA.17",
      draw(draft) {
        const { law } = draft;
        const agi = draft.between(70_000, 120_000);
        const [kind, limit] = draft.random.pick([
          ["cash", law.cashGiftLimit],
          ["appreciated_stock", law.appreciatedGiftLimit],
        ] as const);
        filers(draft);
        savings(draft);
        earnUpTo(draft, agi);
        spent.gifts(draft, kind, draft.percentOf(atRate(agi, limit), 95, 125));
        if (kind !== "cash") spent.gifts(draft, "cash", draft.between(300, 4_000));
        spent.propertyTaxes(draft, draft.between(2_000, 8_000));
      },
    },
    spouseItemizes: {
      weight: 2,
      statuses: ["separate"],
      draw(draft) {
        filers(draft);
        draft.household.spouseItemizes = true;
        earn(draft, draft.between(35_000, 110_000));
        savings(draft);
        spent.gifts(draft, "cash", draft.between(200, 3_000));
        if (draft.random.chance(0.5)) spent.propertyTaxes(draft, draft.between(900, 4_000));
      },
    },
  },
};
