/** The deductions of Schedule 1-A and the phase-down of the cap on taxes, in a year that has them. */
import { required } from "../../../core/errors.js";
import { type Additions, ANY_STATUS, PARENTS } from "../chapter.js";
import { type Draft, inCents } from "../draft.js";
import { carLoan, gifts, homeowner, propertyTaxes } from "../parts/deductions.js";
import { pensions, rollover, savings } from "../parts/forms-1099.js";
import { overtime, tips } from "../parts/pay.js";
import { family, filers, RETIRED } from "../parts/people.js";
import { earn, earnUpTo, job } from "../parts/wages.js";
import { parentsOf } from "./03-dependents.js";

const lawOf = (draft: Draft) => required(draft.law.schedule1A, "Schedule 1-A");

/** What any household may have on top of its profile. */
export function someNewDeductions(draft: Draft): void {
  const last = draft.household.w2s.at(-1);
  if (last && !last.qualifiedOvertime) draft.perhaps(0.1, () => overtime(draft, draft.between(300, 5_000)));
  if (draft.knows("itemizing")) draft.perhaps(0.1, carLoan);
}

export const WITH_SCHEDULE_1A: Additions = {
  1: {
    tipped: {
      weight: 3,
      statuses: ["single"],
      draw(draft) {
        filers(draft, [21, 55]);
        job(draft, "taxpayer", draft.between(28_000, 75_000));
        tips(draft, draft.between(3_000, 34_000));
      },
    },
    longHours: {
      weight: 3,
      statuses: ["single"],
      draw(draft) {
        filers(draft);
        job(draft, "taxpayer", draft.near(lawOf(draft).payStart, 36_000));
        overtime(draft, draft.between(5_000, 18_000));
        draft.perhaps(0.5, () => tips(draft, draft.between(5_000, 30_000)));
      },
    },
  },
  2: {
    bothTipped: {
      weight: 2,
      statuses: ["joint"],
      draw(draft) {
        filers(draft);
        for (const owner of draft.owners) {
          job(draft, owner, draft.between(30_000, 60_000));
          tips(draft, draft.between(4_000, 19_000));
        }
      },
    },
  },
  3: {
    tippedParent: {
      weight: 3,
      statuses: [...PARENTS, "separate", "separate"],
      draw(draft) {
        parentsOf(draft, 1, 2);
        job(draft, "taxpayer", draft.between(27_000, 62_000));
        tips(draft, draft.between(3_000, 20_000));
      },
    },
  },
  4: {
    // The deduction for seniors leaves no tax for the elderly credit to offset, except on a separate return.
    smallPensionOnly: {
      weight: 3,
      statuses: ["separate"],
      shows: "sch3.6d",
      draw(draft) {
        filers(draft, RETIRED);
        draft.household.livedWithSpouse = false;
        draft.household.spouseItemizes = true;
        pensions(draft, draft.between(3_000, 12_000));
        draft.perhaps(0.6, rollover);
      },
    },
  },
  5: {
    newCar: {
      weight: 4,
      statuses: ANY_STATUS,
      draw(draft) {
        const { carLoanStart, carLoanLimit } = lawOf(draft);
        family(draft);
        savings(draft);
        earnUpTo(draft, draft.near(carLoanStart, 22_000));
        draft.repeat(1, 2, () => carLoan(draft, draft.percentOf(inCents(carLoanLimit), 25, 80)));
      },
    },
    highTaxes: {
      weight: 2,
      statuses: ["joint", "single", "separate"],
      draw(draft) {
        family(draft);
        earn(draft, draft.percentOf(inCents(draft.law.additionalMedicareThreshold), 70, 92));
        propertyTaxes(draft, draft.percentOf(inCents(draft.law.saltCap), 60, 100));
        gifts(draft, "cash", draft.between(500, 9_000));
      },
    },
  },
  10: {
    capPhasingDown: {
      weight: 3,
      statuses: ANY_STATUS,
      shows: "schA.17",
      draw(draft) {
        const { start } = required(draft.law.saltPhaseDown, "phase-down");
        family(draft);
        savings(draft);
        earnUpTo(draft, draft.near(start, 150_000));
        homeowner(draft, draft.between(500_000, 950_000));
        propertyTaxes(draft, draft.between(6_000, 18_000));
      },
    },
  },
};
