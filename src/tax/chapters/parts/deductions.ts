import { min } from "../../../core/money.js";
import type { Cents, Gift } from "../../household/index.js";
import { type Draft, nearestCent } from "../draft.js";
import { stateRefund } from "./forms-1099.js";
import { isoDate } from "./gains.js";

/** No loan dates from 2017, the year in which the debt limit changed: PolicyEngine knows only a loan's year. */
export const OLDER_LOAN = [2006, 2016] as const;
export const newerLoan = ({ law }: Draft) => [2018, law.year] as const;

export function mortgage(draft: Draft, principal: Cents, years?: readonly [first: number, last: number]): void {
  const { random } = draft;
  const year = random.int(...(years ?? random.pick([OLDER_LOAN, newerLoan(draft), newerLoan(draft)])));
  const isNew = year === draft.law.year;
  draft.add("mortgages", {
    owner: draft.anyOwner(),
    interest: draft.percentOf(principal, 3, year > 2021 ? 7 : 5),
    principal,
    originated: isoDate(Date.UTC(year, isNew ? 0 : random.int(0, 11), random.int(2, 28))),
    points: isNew ? draft.percentOf(principal, 0, 1) : 0n,
  });
}

export function propertyTaxes(draft: Draft, amount: Cents): void {
  draft.add("propertyTaxes", { owner: draft.anyOwner(), kind: "real_estate", amount });
  if (!draft.random.chance(0.25)) return;
  draft.add("propertyTaxes", { owner: draft.anyOwner(), kind: "personal_property", amount: draft.between(90, 650) });
}

export function gifts(draft: Draft, kind: Gift["kind"], amount: Cents): void {
  for (const part of draft.split(amount, kind === "cash" ? draft.random.int(1, 3) : 1)) {
    draft.add("gifts", { owner: draft.anyOwner(), kind, amount: part });
  }
}

export function medicalBills(draft: Draft, unreimbursed: Cents): void {
  for (const part of draft.split(unreimbursed, draft.random.int(1, 3))) {
    const reimbursed = draft.maybe(0.5, draft.percentOf(part, 10, 150));
    draft.add("medical", { owner: draft.anyOwner(), amount: part + reimbursed, reimbursed });
  }
}

/** A home, and the receipts that usually come with one. They need not beat the standard deduction. */
export function homeowner(draft: Draft, principal: Cents, years?: readonly [number, number]): void {
  const { random } = draft;
  mortgage(draft, principal, years);
  propertyTaxes(draft, draft.percentOf(principal, 1, 2));
  if (random.chance(0.75)) gifts(draft, "cash", draft.between(300, 6_000));
  if (random.chance(0.3)) gifts(draft, "goods", draft.between(80, 490));
  if (random.chance(0.25)) medicalBills(draft, draft.between(900, 14_000));
  if (random.chance(0.25)) stateRefund(draft);
}

/** Most such loans count on Schedule 1-A. The others fail one of its three tests. */
export function carLoan(draft: Draft, interest = draft.between(400, 4_200)): void {
  const { random, law } = draft;
  const flaw = random.chance(0.25) ? random.pick(["older", "used", "imported"]) : undefined;
  draft.add("carLoans", {
    owner: draft.anyOwner(),
    interest,
    originated: isoDate(Date.UTC(law.year - (flaw === "older" ? 1 : 0), flaw === "older" ? 11 : 0, random.int(2, 28))),
    newVehicle: flaw !== "used",
    assembledInUs: flaw !== "imported",
  });
}

/** A home that the income drawn so far could pay for. */
export function perhapsHomeowner(draft: Draft, probability = 0.25): void {
  if (!draft.random.chance(probability)) return;
  const affordable = draft.percentOf(nearestCent(draft.forms().income.agi), 200, 450);
  homeowner(draft, min(affordable, draft.between(450_000, 720_000)));
}
