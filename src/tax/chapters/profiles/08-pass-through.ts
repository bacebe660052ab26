import { ANY_STATUS, type Chapter, NOT_SEPARATE } from "../chapter.js";
import { inCents } from "../draft.js";
import { business, estimatedPayments, k1, limitingFacts, rental } from "../parts/businesses.js";
import { perhapsHomeowner } from "../parts/deductions.js";
import { savings } from "../parts/forms-1099.js";
import { someSales } from "../parts/gains.js";
import { family } from "../parts/people.js";
import { earn, earnUpTo } from "../parts/wages.js";
import { earnPastQbiThreshold, largeProfit } from "./07-self-employment.js";

export const PASS_THROUGH: Chapter = {
  number: 8,
  slug: "k1_schedule_e",
  title: "K-1 and Schedule E",
  adds: "Partnerships, S corporations and rentals, passive or not",
  opens: [],
  profiles: {
    shareholder: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        const income = draft.between(12_000, 70_000);
        family(draft);
        earn(draft, draft.between(45_000, 105_000));
        k1(draft, "shareholder", income);
        if (draft.random.chance(0.4)) k1(draft, "generalPartner", draft.between(-11_000, -1_000));
        savings(draft);
        perhapsHomeowner(draft);
        estimatedPayments(draft, income);
      },
    },
    generalPartner: {
      weight: 3,
      statuses: ANY_STATUS,
      draw(draft) {
        const income = draft.between(35_000, 150_000);
        const guaranteedPayments = draft.maybe(0.5, draft.between(2_000, 9_000));
        family(draft);
        k1(draft, "generalPartner", income, { guaranteedPayments });
        if (draft.random.chance(0.3)) business(draft, draft.anyOwner(), draft.between(3_000, 20_000));
        earn(draft, draft.maybe(0.4, draft.between(15_000, 60_000)));
        savings(draft);
        estimatedPayments(draft, income);
      },
    },
    passiveInvestor: {
      weight: 4,
      statuses: ANY_STATUS,
      shows: "sch2.12",
      draw(draft) {
        family(draft);
        k1(draft, draft.random.pick(["limitedPartner", "silentShareholder"]), draft.between(5_000, 40_000));
        if (draft.random.chance(0.5)) rental(draft, draft.between(-4_000, 16_000));
        if (draft.random.chance(0.4)) someSales(draft);
        savings(draft, 0.7);
        earnUpTo(draft, draft.within(draft.law.niitThreshold, 80_000));
      },
    },
    landlord: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        family(draft);
        earn(draft, draft.between(28_000, 110_000));
        draft.repeat(1, 2, () => rental(draft, draft.between(1_000, 14_000)));
        if (draft.random.chance(0.5)) k1(draft, "limitedPartner", draft.between(-3_000, 9_000));
        savings(draft);
        perhapsHomeowner(draft);
      },
    },
    rentalLoss: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        const { rentalAllowance, rentalAllowanceStart } = draft.law;
        family(draft);
        savings(draft);
        earnUpTo(draft, draft.percentOf(inCents(rentalAllowanceStart), 60, 99));
        rental(draft, -draft.percentOf(inCents(rentalAllowance), 5, 70));
      },
    },
    pastTheQbiThreshold: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        const income = largeProfit(draft);
        const role = draft.random.pick(["shareholder", "shareholder", "generalPartner", "limitedPartner"] as const);
        family(draft);
        k1(draft, role, income, limitingFacts(draft, income, draft.random.chance(0.35)));
        savings(draft);
        earnPastQbiThreshold(draft);
        estimatedPayments(draft, income);
      },
    },
  },
};
