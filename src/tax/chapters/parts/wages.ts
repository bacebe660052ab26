import { max, min } from "../../../core/money.js";
import { cents, excess } from "../../amount.js";
import { graduated } from "../../forms/filing.js";
import type { Cents, Owner, W2 } from "../../household/index.js";
import { atRate, type Draft, inCents, nearestCent } from "../draft.js";

const SMALLEST_JOB = inCents(400);
const MOST_DEFERRED = inCents(11_000);
const COMFORTABLE_WAGES = inCents(45_000);

export type JobTerms = Partial<Pick<W2, "retirementPlan" | "electiveDeferrals">>;

/** Roughly what a payer's tables would withhold. */
export function withholding(draft: Draft, pay: Cents): Cents {
  const { law } = draft;
  const tax = graduated(excess(cents(pay), law.standardDeduction), law.ordinaryRates, law.bracketTops);
  return draft.percentOf(inCents(tax), 75, 125) + draft.percentOf(pay, 1, 3);
}

function deferrals(draft: Draft, wages: Cents, terms: JobTerms): Cents {
  const defers = terms.retirementPlan !== false && wages > COMFORTABLE_WAGES;
  return defers ? draft.maybe(0.4, min(draft.percentOf(wages, 3, 9), MOST_DEFERRED)) : 0n;
}

/** One Form W-2, with the payroll taxes that its box 1 implies. */
export function job(draft: Draft, owner: Owner, wages: Cents, terms: JobTerms = {}): void {
  const { law, random } = draft;
  const electiveDeferrals = terms.electiveDeferrals ?? deferrals(draft, wages, terms);
  const medicareWages = wages + electiveDeferrals;
  const socialSecurityWages = min(medicareWages, inCents(law.wageBase));
  const highWages = max(0n, medicareWages - inCents(law.additionalMedicareWithholdingStart));
  const stateWithheld = draft.maybe(0.8, draft.percentOf(wages, 2, 6));
  draft.add("w2s", {
    owner,
    wages,
    federalWithheld: withholding(draft, wages),
    socialSecurityWages,
    socialSecurityTax: atRate(socialSecurityWages, law.employeeSocialSecurityRate),
    medicareWages,
    medicareTax: atRate(medicareWages, law.employeeMedicareRate) + atRate(highWages, law.additionalMedicareRate),
    dependentCareBenefits: 0n,
    electiveDeferrals,
    employerHsa: 0n,
    retirementPlan: electiveDeferrals > 0n || (terms.retirementPlan ?? random.chance(0.15)),
    stateWithheld,
    localWithheld: stateWithheld > 0n ? draft.maybe(0.15, draft.percentOf(wages, 1, 2)) : 0n,
  });
}

/** One person's wages, from one employer or two. */
export function jobs(draft: Draft, owner: Owner, wages: Cents, terms: JobTerms = {}): void {
  if (wages < SMALLEST_JOB) return;
  const employers = draft.knows("severalJobs") && draft.random.chance(0.3) ? 2 : 1;
  for (const part of draft.split(wages, employers)) job(draft, owner, part, terms);
}

/** The household's wages, shared between the spouses on most joint returns. */
export function earn(draft: Draft, wages: Cents, terms: JobTerms = {}): void {
  const spouseWages = draft.status === "joint" ? draft.maybe(0.8, draft.percentOf(wages, 20, 60)) : 0n;
  jobs(draft, "taxpayer", wages - spouseWages, terms);
  jobs(draft, "spouse", spouseWages, terms);
}

/** What adjusted gross income still lacks of the target. */
export const shortOfAgi = (draft: Draft, target: Cents): Cents => target - nearestCent(draft.forms().income.agi);

/** Adds the wages that bring adjusted gross income to the target. */
export function earnUpTo(draft: Draft, agi: Cents, terms: JobTerms = {}): void {
  earn(draft, shortOfAgi(draft, agi), terms);
}

/** The adjusted gross income that leaves this taxable income after the standard deduction. */
export const beforeDeduction = (draft: Draft, taxableIncome: Cents): Cents =>
  taxableIncome + inCents(draft.law.standardDeduction);
