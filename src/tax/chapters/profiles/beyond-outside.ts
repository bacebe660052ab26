/** Rules that an outside calculator lacks or gets wrong, and lines that the first profiles seldom fill. */
import { type Additions, ANY_STATUS, SINGLE_OR_JOINT } from "../chapter.js";
import { atRate, type Draft, inCents, inDollars } from "../draft.js";
import { business, k1, rental } from "../parts/businesses.js";
import * as claims from "../parts/credits.js";
import { gifts, propertyTaxes } from "../parts/deductions.js";
import * as paid from "../parts/forms-1099.js";
import { sales } from "../parts/gains.js";
import { child, collegeStudent, family, filers, MIDDLE_AGED, RAISING_CHILDREN, RETIRED } from "../parts/people.js";
import { earn, earnUpTo, job, jobs } from "../parts/wages.js";
import { eicIncome, parentsOf } from "./03-dependents.js";

/** Exempt interest that is income for the minimum tax alone. */
export function privateActivityBonds(draft: Draft): void {
  const exempt = draft.between(95_000, 190_000);
  paid.interest(draft, draft.between(300, 900), 0n);
  draft.amend("interest", { taxExemptInterest: exempt, privateActivityInterest: draft.percentOf(exempt, 80, 100) });
}

export const BEYOND_OUTSIDE: Additions = {
  3: {
    relativeLivingElsewhere: {
      weight: 1,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        child(draft, [5, 15], { monthsInHome: draft.random.int(0, 6) });
        earn(draft, draft.between(36_000, 90_000));
      },
    },
    separateOnLowPay: {
      weight: 1,
      statuses: ["separate"],
      draw(draft) {
        parentsOf(draft, 1, 2);
        draft.household.livedWithSpouse = true;
        earn(draft, eicIncome(draft, "phaseOut"));
      },
    },
  },
  4: {
    separateWithBenefits: {
      weight: 1,
      statuses: ["separate"],
      draw(draft) {
        filers(draft, RETIRED);
        paid.socialSecurity(draft);
        paid.pensions(draft, draft.between(6_000, 30_000));
        draft.perhaps(0.6, paid.rollover);
      },
    },
  },
  5: {
    emptiedTheHouse: {
      weight: 1,
      statuses: ANY_STATUS,
      shows: "schA.17",
      draw(draft) {
        const agi = draft.between(70_000, 120_000);
        filers(draft);
        earn(draft, agi);
        gifts(draft, "cash", draft.percentOf(agi, 25, 45));
        gifts(draft, "goods", draft.percentOf(atRate(agi, draft.law.propertyGiftLimit), 40, 60));
        propertyTaxes(draft, draft.between(2_000, 8_000));
      },
    },
  },
  7: {
    highWagesAndProfit: {
      weight: 2,
      statuses: ANY_STATUS,
      draw(draft) {
        filers(draft);
        jobs(draft, "taxpayer", draft.within(draft.law.additionalMedicareThreshold, 80_000));
        business(draft, "taxpayer", draft.between(8_000, 50_000));
        paid.savings(draft);
      },
    },
  },
  8: {
    lossesBeyondTheAllowance: {
      weight: 4,
      statuses: [...ANY_STATUS, "separate", "separate"],
      draw(draft) {
        const { rentalAllowanceStart: start } = draft.law;
        family(draft);
        paid.savings(draft);
        earnUpTo(draft, draft.within(start, inDollars(start) / 2));
        rental(draft, -draft.between(6_000, 30_000));
        draft.perhaps(0.5, () => k1(draft, "limitedPartner", draft.between(-9_000, 5_000)));
      },
    },
  },
  9: {
    benefitsAtWork: {
      weight: 4,
      statuses: ["head", "joint", "joint"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        for (const owner of draft.owners) job(draft, owner, draft.between(30_000, 70_000));
        claims.careWithBenefits(draft);
        draft.perhaps(0.6, claims.hsaWithEmployer);
        draft.perhaps(0.5, claims.educatorExpenses);
        draft.perhaps(0.5, claims.continuingTuition);
      },
    },
    spouseInCollege: {
      weight: 2,
      statuses: ["joint"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        draft.amendFiler("spouse", { fullTimeStudent: true });
        job(draft, "taxpayer", draft.between(55_000, 120_000));
        claims.undergraduateTuition(draft, "spouse");
        claims.careWithBenefits(draft);
      },
    },
    olderSaver: {
      weight: 2,
      statuses: ["single", "joint"],
      draw(draft) {
        filers(draft, [draft.law.hsaCatchUpAge - 1, 62]);
        earn(draft, draft.between(50_000, 85_000));
        claims.hsaWithEmployer(draft);
        claims.undergraduateTuition(draft, collegeStudent(draft));
        claims.continuingTuition(draft);
      },
    },
  },
  10: {
    livingOnBonds: {
      weight: 3,
      statuses: ["single", "joint"],
      shows: "1040.17",
      draw(draft) {
        filers(draft, RETIRED);
        paid.pensions(draft, draft.between(40_000, 90_000));
        privateActivityBonds(draft);
        draft.perhaps(0.6, paid.rollover);
      },
    },
    wealthyAndSeparate: {
      weight: 1,
      statuses: ["separate"],
      shows: "1040.17",
      draw(draft) {
        const { amtExemptionStart, amtExemption, amtPhaseOutRate } = draft.law;
        const end = amtExemptionStart.plus(amtExemption.over(amtPhaseOutRate));
        filers(draft);
        sales(draft, 0n, inCents(end) - draft.between(20_000, 90_000));
        earnUpTo(draft, draft.within(end, 120_000));
      },
    },
  },
};
