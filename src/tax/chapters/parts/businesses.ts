import { abs, sum } from "../../../core/money.js";
import {
  BUSINESS_EXPENSES,
  type Business,
  type Cents,
  type Expense,
  type Owner,
  RENTAL_EXPENSES,
  type ScheduleK1,
} from "../../household/index.js";
import { atRate, type Draft, inCents } from "../draft.js";
import { backupWithholding } from "./forms-1099.js";

/** A payer files no Form 1099-NEC for less. */
const SMALLEST_NEC = inCents(600);
const OVERHEADS = BUSINESS_EXPENSES.filter((category) => category !== "meals" && category !== "wages");

/** What limits the QBI deduction above its threshold. */
export interface QbiFacts {
  readonly sstb?: boolean;
  readonly wagesPaid?: Cents;
  readonly ubia?: Cents;
}

function booked<Category>(draft: Draft, categories: readonly Category[], amount: Cents): Expense<Category>[] {
  const chosen = draft.random.sample(categories, draft.random.int(2, 5));
  const parts = draft.split(amount, chosen.length);
  return chosen.map((category, index) => ({ category, amount: parts[index] ?? 0n }));
}

/** A sole proprietorship whose books give this profit, to a cent. */
export function business(draft: Draft, owner: Owner, profit: Cents, facts: QbiFacts = {}): void {
  const { random } = draft;
  const { sstb = random.chance(0.3), wagesPaid = 0n, ubia = 0n } = facts;
  const overheads = draft.percentOf(abs(profit), 10, 45) + draft.between(300, 2_000) + (profit < 0n ? -profit : 0n);
  const meals = draft.maybe(0.6, draft.percentOf(overheads, 2, 10));
  const costOfGoodsSold = sstb ? 0n : draft.maybe(0.4, draft.percentOf(abs(profit), 15, 60));
  const returnsAndAllowances = draft.maybe(0.5, draft.percentOf(costOfGoodsSold, 1, 6));
  const costs = [overheads, wagesPaid, atRate(meals, draft.law.mealsRate), costOfGoodsSold, returnsAndAllowances];
  const receipts = profit + sum(costs);
  const forms1099Nec = draft
    .split(draft.maybe(0.85, draft.percentOf(receipts, 40, 100)), random.int(1, 3))
    .filter((compensation) => compensation >= SMALLEST_NEC)
    .map((compensation) => ({ compensation, federalWithheld: backupWithholding(draft, compensation) }));
  const expenses: Business["expenses"] = [
    ...booked(draft, OVERHEADS, overheads),
    { category: "meals", amount: meals },
    { category: "wages", amount: wagesPaid },
  ];
  draft.add("businesses", {
    owner,
    forms1099Nec,
    otherReceipts: receipts - sum(forms1099Nec.map((form) => form.compensation)),
    returnsAndAllowances,
    costOfGoodsSold,
    expenses: expenses.filter(({ amount }) => amount > 0n),
    ubia,
    sstb,
  });
}

/** Wages and property such that one of the two limits on the deduction usually bites. */
export function limitingFacts(draft: Draft, profit: Cents, sstb: boolean): QbiFacts {
  const isCapitalHeavy = draft.random.chance(0.45);
  return {
    sstb,
    wagesPaid: draft.percentOf(profit, 5, isCapitalHeavy ? 15 : 45),
    ubia: isCapitalHeavy ? draft.percentOf(profit, 200, 500) : draft.maybe(0.5, draft.percentOf(profit, 10, 40)),
  };
}

const ROLES = {
  shareholder: { entity: "s_corporation", passive: false },
  silentShareholder: { entity: "s_corporation", passive: true },
  generalPartner: { entity: "partnership", passive: false },
  limitedPartner: { entity: "partnership", passive: true },
} as const satisfies Record<string, Partial<ScheduleK1>>;

export type Role = keyof typeof ROLES;

export function k1(
  draft: Draft,
  role: Role,
  income: Cents,
  facts: QbiFacts & { readonly guaranteedPayments?: Cents } = {},
): void {
  const { guaranteedPayments = 0n } = facts;
  draft.add("k1s", {
    owner: draft.anyOwner(),
    ...ROLES[role],
    ordinaryIncome: income,
    guaranteedPayments,
    selfEmploymentEarnings: role === "generalPartner" ? income + guaranteedPayments : 0n,
    w2Wages: facts.wagesPaid ?? draft.maybe(0.7, draft.percentOf(abs(income), 20, 120)),
    ubia: facts.ubia ?? draft.maybe(0.5, draft.percentOf(abs(income), 30, 200)),
    sstb: facts.sstb ?? draft.random.chance(0.2),
  });
}

export function rental(draft: Draft, profit: Cents): void {
  const costs = draft.between(6_000, 22_000) + (profit < 0n ? -profit : 0n);
  draft.add("rentals", {
    owner: draft.anyOwner(),
    rents: costs + profit,
    expenses: booked(draft, RENTAL_EXPENSES, costs),
    activeParticipation: profit < 0n || draft.random.chance(0.7),
  });
}

/** Equal installments on income that nobody withheld tax from. */
export function estimatedPayments(draft: Draft, income: Cents): void {
  if (income < inCents(8_000) || draft.random.chance(0.25)) return;
  const pay = (authority: "federal" | "state", amount: Cents) =>
    draft.repeat(2, 4, () => draft.add("estimatedPayments", { owner: "taxpayer", authority, amount }));
  pay("federal", draft.percentOf(income, 4, 8));
  if (draft.random.chance(0.25)) pay("state", draft.percentOf(income, 1, 2));
}
