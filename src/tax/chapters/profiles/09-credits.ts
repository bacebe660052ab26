import { type Chapter, NOT_SEPARATE } from "../chapter.js";
import { type Draft, inCents } from "../draft.js";
import * as claims from "../parts/credits.js";
import { distribution, pensions, savings, socialSecurity } from "../parts/forms-1099.js";
import { child, collegeStudent, family, filers, MIDDLE_AGED, RAISING_CHILDREN } from "../parts/people.js";
import { earn, earnUpTo, job, jobs, shortOfAgi } from "../parts/wages.js";

const COVERED = { retirementPlan: true };
const UNCOVERED = { retirementPlan: false };

/** Care for young children, and sometimes for one who is too old to count. */
export function childCare(draft: Draft): void {
  const { careAge } = draft.law;
  draft.repeat(1, 2, () => claims.care(draft, child(draft, [1, careAge - 1])));
  if (draft.random.chance(0.45)) claims.care(draft, child(draft, [careAge, careAge + 1]), draft.between(600, 2_400));
}

export function studies(draft: Draft): void {
  const inCollege = draft.random.chance(0.65);
  if (inCollege) claims.undergraduateTuition(draft, collegeStudent(draft));
  if (!inCollege || draft.random.chance(0.4)) claims.continuingTuition(draft);
}

export const CREDITS: Chapter = {
  number: 9,
  slug: "adjustments_credits",
  title: "Adjustments and credits",
  adds: "IRA, HSA, educator and student loan deductions; the education, child care and saver's credits",
  opens: ["sch3.4"],
  profiles: {
    coveredAtWork: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        family(draft);
        savings(draft);
        if (draft.random.chance(0.4)) claims.hsa(draft);
        earnUpTo(draft, draft.within(draft.law.iraCoveredStart, draft.law.iraCoveredRange), COVERED);
        for (const owner of draft.owners) claims.fullIra(draft, owner);
        if (draft.random.chance(0.5)) claims.studentLoans(draft);
      },
    },
    spouseCoveredAtWork: {
      weight: 2,
      statuses: ["joint"],
      draw(draft) {
        const { iraSpouseCoveredStart, iraSpouseCoveredRange } = draft.law;
        family(draft);
        savings(draft);
        jobs(draft, "spouse", draft.maybe(0.4, draft.between(1_000, 4_000)), UNCOVERED);
        jobs(draft, "taxpayer", shortOfAgi(draft, draft.within(iraSpouseCoveredStart, iraSpouseCoveredRange)), COVERED);
        claims.fullIra(draft, "spouse");
      },
    },
    semiRetired: {
      weight: 2,
      statuses: ["single"],
      draw(draft) {
        filers(draft, [66, 72]);
        socialSecurity(draft);
        pensions(draft, draft.between(18_000, 32_000));
        job(draft, "taxpayer", draft.percentOf(claims.iraLimit(draft, "taxpayer"), 45, 110), UNCOVERED);
        claims.fullIra(draft, "taxpayer");
      },
    },
    repayingLoans: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        family(draft);
        savings(draft);
        earnUpTo(draft, draft.within(draft.law.studentLoanStart, draft.law.studentLoanRange));
        claims.studentLoans(draft);
        claims.educatorExpenses(draft);
      },
    },
    inCollege: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        studies(draft);
        earn(draft, draft.percentOf(inCents(draft.law.educationStart), 30, 95));
        if (draft.random.chance(0.4)) claims.educatorExpenses(draft);
      },
    },
    educationPhasingOut: {
      weight: 2,
      statuses: NOT_SEPARATE,
      draw(draft) {
        const { educationStart, educationRange } = draft.law;
        // A whole number of thousandths, so that it does not matter whether the ratio is rounded to three places.
        const past = (inCents(educationRange) * BigInt(draft.random.int(20, 980))) / 1_000n;
        filers(draft, MIDDLE_AGED);
        studies(draft);
        savings(draft);
        earnUpTo(draft, inCents(educationStart) + past);
      },
    },
    careOnLowPay: {
      weight: 2,
      statuses: ["head", "head", "surviving", "separate"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        childCare(draft);
        earn(draft, draft.between(draft.law.standardDeduction, 44_000));
      },
    },
    careOnTwoIncomes: {
      weight: 2,
      statuses: ["joint"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        childCare(draft);
        jobs(draft, "taxpayer", draft.between(50_000, 130_000));
        jobs(draft, "spouse", draft.between(1_200, draft.random.pick([3_000, 3_000, 60_000])));
        if (draft.random.chance(0.4)) claims.hsa(draft);
      },
    },
    saver: {
      weight: 4,
      statuses: ["single", "single", "joint", "joint", "head"],
      draw(draft) {
        const { random, law } = draft;
        const saved = () => draft.percentOf(inCents(law.saverLimit), 25, 160);
        filers(draft);
        draft.household.taxpayer = { ...draft.household.taxpayer, fullTimeStudent: random.chance(0.3) };
        if (random.chance(0.5)) distribution(draft, draft.anyOwner(), draft.between(300, 1_200));
        const wages = shortOfAgi(draft, draft.near(random.pick(law.saverTierTops), 900));
        job(draft, "taxpayer", wages, { electiveDeferrals: draft.maybe(0.6, saved()) });
        claims.ira(draft, draft.anyOwner(), 0n, saved());
      },
    },
    barredBySeparateReturn: {
      weight: 2,
      statuses: ["separate"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        draft.household.livedWithSpouse = true;
        earn(draft, draft.between(52_000, 79_000), COVERED);
        claims.care(draft, child(draft, [1, draft.law.careAge - 1]));
        claims.studentLoans(draft);
        claims.continuingTuition(draft);
        claims.fullIra(draft, "taxpayer");
      },
    },
  },
};
