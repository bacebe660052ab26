import { type Amount, cents, excess, notBelowZero, ratio, total, ZERO } from "../amount.js";
import type { Owner } from "../household/index.js";
import { capped, entered, type Filing, ownedBy, under } from "./filing.js";
import type { ScheduleC } from "./schedule-c.js";

/** Schedule SE: one filer's self-employment tax. */
export function scheduleSE(filing: Filing, owner: Owner, businesses: readonly ScheduleC[]) {
  const { household, law } = filing;
  const own = ownedBy(owner, businesses);
  const k1s = ownedBy(owner, household.k1s);
  if (own.length + k1s.length === 0) {
    return { owner, line3: ZERO, line6: ZERO, line12: ZERO, line13: ZERO, deductionPerDollar: ZERO };
  }
  const fromPartnerships = total(k1s, (k1) => k1.selfEmploymentEarnings);
  const line3 = total(own, (form) => form.line31).plus(under(filing, "partner_self_employment", fromPartnerships));
  const line4c = entered(filing, notBelowZero(line3).times(law.netEarningsRate));
  const isExempt = filing.applies("self_employment_floor", line4c.isPositive && law.netEarningsFloor.exceeds(line4c));
  const line6 = isExempt ? ZERO : line4c;
  const line8d = total(ownedBy(owner, household.w2s), (w2) => w2.socialSecurityWages + (w2.socialSecurityTips ?? 0n));
  const line9 = excess(law.wageBase, line8d);
  const withinBase = capped(filing, "self_employment_wage_base", line6, line9);
  const line10 = entered(filing, withinBase.times(law.selfEmploymentSocialSecurityRate));
  const line11 = entered(filing, line6.times(law.selfEmploymentMedicareRate));
  const line12 = line10.plus(line11);
  const line13 = entered(filing, line12.times(law.selfEmploymentDeductionRate));
  const profits = total(own, (form) => notBelowZero(form.line31)).plus(
    total(k1s, (k1) => notBelowZero(cents(k1.selfEmploymentEarnings))),
  );
  return { owner, line3, line6, line12, line13, deductionPerDollar: ratio(line13, profits) };
}

export type ScheduleSE = ReturnType<typeof scheduleSE>;

/** The part of its owner's deduction for self-employment tax that falls on one business's earnings. */
export const shareOfDeduction = (
  filing: Filing,
  forms: readonly ScheduleSE[],
  owner: Owner,
  earnings: Amount,
): Amount =>
  entered(
    filing,
    total(ownedBy(owner, forms), (form) => notBelowZero(earnings).times(form.deductionPerDollar)),
  );
