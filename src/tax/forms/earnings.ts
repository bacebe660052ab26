import { type Amount, notBelowZero, total } from "../amount.js";
import { type Filer, inBox12, type Owned } from "../household/index.js";
import { type Filing, ownedBy, under } from "./filing.js";
import type { Proprietor } from "./proprietor.js";
import type { ScheduleSE } from "./schedule-se.js";

export interface Earner extends Owned {
  readonly filer: Filer;
  /** For the credits: a loss from self-employment reduces it. */
  readonly earnedIncome: Amount;
  /** For an IRA: such a loss does not. It includes combat pay. */
  readonly compensation: Amount;
  /** Not taxed, and not part of the earned income. Each credit has its own rule for it. */
  readonly combatPay: Amount;
}

/** A disability pension is pay until the plan's minimum retirement age. */
export const disabilityPay = (filing: Filing, forms: Filing["household"]["retirement"]): Amount =>
  under(
    filing,
    "disability_pension",
    total(forms, (form) => (form.beforeRetirementAge ? form.taxableAmount : 0n)),
  );

/** What each filer earned, before any taxable dependent care benefits. */
export function earners(
  filing: Filing,
  schedulesSE: readonly ScheduleSE[],
  proprietors: readonly Proprietor[],
): Earner[] {
  const { household, filers } = filing;
  return filers.map((filer) => {
    const { owner } = filer;
    const w2s = ownedBy(owner, household.w2s);
    const wages = total(w2s, (w2) => w2.wages).plus(disabilityPay(filing, ownedBy(owner, household.retirement)));
    const combatPay = under(
      filing,
      "combat_pay",
      total(w2s, (w2) => inBox12(w2, "combatPay")),
    );
    const selfEmployed = total(ownedBy(owner, schedulesSE), (form) => form.line3.minus(form.line13));
    const sep = total(ownedBy(owner, proprietors), (each) => each.sep);
    const compensation = wages.plus(combatPay).plus(notBelowZero(selfEmployed.minus(sep)));
    return { owner, filer, earnedIncome: wages.plus(selfEmployed), compensation, combatPay };
  });
}
