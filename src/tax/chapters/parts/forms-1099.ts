import type { Cents, Form1099R, Owner } from "../../household/index.js";
import { type Draft, inCents } from "../draft.js";

const PENALTY_FREE_AGE = 60;
const MEDICARE_AGE = 65;
/** Twelve months of the standard Part B premium. */
const MEDICARE_PREMIUMS = 209_640n;
const BACKUP_WITHHOLDING_PERCENT = 24n;
/** So that three payers stay within the limit for a credit without Form 1116. */
const MOST_FOREIGN_TAX = 95;

export const backupWithholding = (draft: Draft, paid: Cents): Cents =>
  draft.maybe(0.06, (paid * BACKUP_WITHHOLDING_PERCENT) / 100n);

/** Taxable interest, from one payer or several. */
export function interest(draft: Draft, amount: Cents, exempt = draft.maybe(0.15, draft.between(80, 2_500))): void {
  for (const [index, paid] of draft.split(amount, draft.random.pick([1, 1, 2, 3])).entries()) {
    const treasuryInterest = draft.maybe(0.2, draft.percentOf(paid, 20, 70));
    draft.add("interest", {
      owner: draft.anyOwner(),
      interest: paid - treasuryInterest,
      earlyWithdrawalPenalty: draft.maybe(0.1, draft.percentOf(paid - treasuryInterest, 5, 25)),
      treasuryInterest,
      federalWithheld: backupWithholding(draft, paid),
      foreignTax: 0n,
      taxExemptInterest: index === 0 ? exempt : 0n,
      privateActivityInterest: 0n,
    });
  }
}

/** Until the chapter on gains, dividends come from bond and money market funds, and none are qualified. */
export function dividends(draft: Draft, amount: Cents, fromReits = false): void {
  const fromStocks = draft.knows("gains");
  for (const paid of draft.split(amount, draft.random.pick([1, 1, 2]))) {
    draft.add("dividends", {
      owner: draft.anyOwner(),
      ordinaryDividends: paid,
      qualifiedDividends: fromStocks ? draft.percentOf(paid, 35, fromReits ? 60 : 98) : 0n,
      capitalGainDistributions: fromStocks ? draft.maybe(0.3, draft.percentOf(paid, 10, 90)) : 0n,
      federalWithheld: backupWithholding(draft, paid),
      section199aDividends: fromReits ? draft.percentOf(paid, 10, 38) : 0n,
      foreignTax: paid > inCents(10 * MOST_FOREIGN_TAX) ? draft.maybe(0.3, draft.between(8, MOST_FOREIGN_TAX)) : 0n,
      exemptInterestDividends: draft.maybe(0.1, draft.between(40, 900)),
    });
  }
}

/** The small savings that many households have beside their main story. */
export function savings(draft: Draft, probability = 0.45): void {
  if (draft.random.chance(probability)) interest(draft, draft.between(40, 2_800));
  if (draft.random.chance(probability * 0.7)) dividends(draft, draft.between(120, 4_500));
}

/** One Form 1099-R. Below the age for a normal distribution it is an early one. */
export function distribution(draft: Draft, owner: Owner, taxable: Cents, ira = draft.random.chance(0.45)): void {
  const earlyCodes: readonly Form1099R["code"][] = ["1", "1", "1", "2", "4"];
  const isEarly = draft.ageOf(owner) < PENALTY_FREE_AGE;
  const basis = ira || isEarly ? 0n : draft.maybe(0.35, draft.percentOf(taxable, 3, 15));
  draft.add("retirement", {
    owner,
    grossDistribution: taxable + basis,
    taxableAmount: taxable,
    federalWithheld: draft.maybe(0.8, draft.percentOf(taxable, 5, 20)),
    code: isEarly ? draft.random.pick(earlyCodes) : "7",
    ira,
    stateWithheld: draft.maybe(0.3, draft.percentOf(taxable, 2, 5)),
  });
}

export function pensions(draft: Draft, taxable: Cents): void {
  if (taxable < inCents(300)) return;
  for (const part of draft.split(taxable, draft.random.int(1, 2))) distribution(draft, draft.anyOwner(), part);
}

export function rollover(draft: Draft): void {
  draft.add("retirement", {
    owner: draft.anyOwner(),
    grossDistribution: draft.between(4_000, 60_000),
    taxableAmount: 0n,
    federalWithheld: 0n,
    code: "G",
    ira: draft.random.chance(0.6),
    stateWithheld: 0n,
  });
}

export function unemployment(draft: Draft, amount: Cents): void {
  const federalWithheld = draft.maybe(0.6, amount / 10n);
  draft.add("governmentPayments", { owner: draft.anyOwner(), unemployment: amount, stateRefund: 0n, federalWithheld });
}

export function stateRefund(draft: Draft): void {
  draft.household.itemizedLastYear = draft.random.chance(0.55);
  const stateRefund = draft.between(90, 1_900);
  draft.add("governmentPayments", { owner: "taxpayer", unemployment: 0n, stateRefund, federalWithheld: 0n });
}

/** Benefits for each filer who is old enough. Gives their total. */
export function socialSecurity(draft: Draft): Cents {
  let benefits = 0n;
  for (const owner of draft.owners.filter((each) => draft.ageOf(each) >= 62)) {
    const netBenefits = draft.between(11_000, 34_000);
    benefits += netBenefits;
    draft.add("socialSecurity", {
      owner,
      netBenefits,
      federalWithheld: draft.maybe(0.3, (netBenefits * draft.random.pick([7n, 10n, 12n])) / 100n),
      medicarePremiums: draft.ageOf(owner) > MEDICARE_AGE ? MEDICARE_PREMIUMS : 0n,
    });
  }
  return benefits;
}
