import { type Chapter, PARENTS, SINGLE_OR_JOINT } from "../chapter.js";
import { type Draft, inCents, inDollars } from "../draft.js";
import { paidOut } from "../parts/accounts.js";
import { care, careWithBenefits } from "../parts/credits.js";
import { gambling } from "../parts/other-income.js";
import { coded, otherPlan, tips, uncollectedTaxes } from "../parts/pay.js";
import { child, filers, MIDDLE_AGED, RAISING_CHILDREN } from "../parts/people.js";
import { job } from "../parts/wages.js";
import { parentsOf } from "./03-dependents.js";

function deployment(draft: Draft): void {
  const combatPay = draft.between(4_000, 22_000);
  job(draft, "taxpayer", draft.between(3_000, 20_000));
  coded(draft, "Q", combatPay, combatPay);
}

function disabilityPension(draft: Draft, owner: "taxpayer" | "spouse", amount: bigint): void {
  paidOut(draft, owner, "3", amount, { beforeRetirementAge: true });
  draft.amendFiler(owner, { disabilityIncome: amount });
}

function oddJob(draft: Draft, least: number, most: number): void {
  job(draft, "taxpayer", draft.between(least, most), { electiveDeferrals: 0n });
  draft.random.pick([uncollectedTaxes, uncollectedTaxes, otherPlan])(draft);
}

export const CIRCUMSTANCES: Chapter = {
  number: 15,
  slug: "special_circumstances",
  title: "Special circumstances",
  adds: "Combat pay, disability, parents who live apart, filers without a Social Security number, and more of box 12",
  opens: [],
  profiles: {
    militaryFamily: {
      weight: 10,
      statuses: ["joint", "joint", "joint", "head"],
      draw(draft) {
        parentsOf(draft, 1, 3);
        deployment(draft);
        if (draft.status === "joint") disabilityPension(draft, "spouse", draft.between(2_000, 12_000));
        draft.perhaps(0.4, () => care(draft, child(draft, [1, draft.law.careAge - 1])));
        draft.perhaps(0.4, uncollectedTaxes);
      },
    },
    retiredOnDisability: {
      weight: 4,
      statuses: ["single"],
      shows: "sch3.6d",
      draw(draft) {
        const { standardDeduction, elderlyStart, elderlyPhaseOutRate, elderlyAmount } = draft.law;
        // Any income that leaves a tax to offset has already cost this much of the initial amount.
        const lost = standardDeduction.minus(elderlyStart).times(elderlyPhaseOutRate);
        const pension = draft.between(inDollars(lost) + 300, inDollars(elderlyAmount) + 200);
        filers(draft, [48, 63]);
        draft.amendFiler("taxpayer", { blind: false });
        disabilityPension(draft, "taxpayer", pension);
        job(draft, "taxpayer", inCents(standardDeduction) - pension + draft.between(60, 900));
        draft.perhaps(0.3, () => Object.assign(draft.household, { nontaxablePensions: draft.between(50, 300) }));
        draft.perhaps(0.5, uncollectedTaxes);
      },
    },
    custodialParent: {
      weight: 2,
      statuses: ["head"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        draft.amend("dependents", draft.random.chance(0.7) ? { release: "given" } : { claimed: false });
        oddJob(draft, 18_000, 48_000);
        draft.perhaps(0.6, careWithBenefits);
      },
    },
    otherParent: {
      weight: 1,
      statuses: SINGLE_OR_JOINT,
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        child(draft, [3, 17], { release: "received", monthsInHome: draft.random.int(0, 4) });
        oddJob(draft, 24_000, 70_000);
        draft.perhaps(0.5, () => gambling(draft, 5_000));
      },
    },
    separatedInSpring: {
      weight: 1,
      statuses: ["separate"],
      draw(draft) {
        parentsOf(draft, 1, 2);
        Object.assign(draft.household, { livedWithSpouse: true, apartLastSixMonths: true });
        oddJob(draft, 16_000, 42_000);
        draft.perhaps(0.6, careWithBenefits);
      },
    },
    withoutANumber: {
      weight: 2,
      statuses: PARENTS,
      draw(draft) {
        parentsOf(draft, 1, 2);
        draft.amendFiler(draft.anyOwner(), { hasSsn: false });
        job(draft, "taxpayer", draft.between(26_000, 52_000));
        tips(draft, draft.between(2_000, 9_000));
      },
    },
    gracePeriod: {
      weight: 2,
      statuses: ["head", "surviving"],
      draw(draft) {
        filers(draft, RAISING_CHILDREN);
        oddJob(draft, 45_000, 95_000);
        careWithBenefits(draft);
        draft.amendFiler("taxpayer", {
          careBenefitsCarriedOver: draft.between(200, 1_200),
          ...(draft.random.chance(0.6) && { careBenefitsUnused: draft.between(100, 900) }),
        });
      },
    },
    benefitsRepaid: {
      weight: 1,
      statuses: ["joint"],
      draw(draft) {
        filers(draft, MIDDLE_AGED);
        oddJob(draft, 30_000, 70_000);
        const none = { federalWithheld: 0n, medicarePremiums: 0n };
        draft.add("socialSecurity", { owner: "taxpayer", netBenefits: -draft.between(300, 2_800), ...none });
        draft.perhaps(0.7, () =>
          draft.add("socialSecurity", { owner: "spouse", netBenefits: draft.between(9_000, 22_000), ...none }),
        );
      },
    },
  },
};
