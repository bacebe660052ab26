import { excess, notBelowZero, total, ZERO } from "../amount.js";
import type { Owner } from "../household/index.js";
import { capped, type Filing, ownedBy, under } from "./filing.js";
import type { ScheduleC } from "./schedule-c.js";

/** Schedule SE: one filer's self-employment tax. */
export function scheduleSE(filing: Filing, owner: Owner, businesses: readonly ScheduleC[]) {
  const { household, law } = filing;
  const fromPartnerships = total(ownedBy(owner, household.k1s), (k1) => k1.selfEmploymentEarnings);
  const line3 = total(ownedBy(owner, businesses), (form) => form.line31).plus(
    under(filing, "partner_self_employment", fromPartnerships),
  );
  const line4c = notBelowZero(line3).times(law.netEarningsRate);
  const isExempt = filing.applies("self_employment_floor", line4c.isPositive && law.netEarningsFloor.exceeds(line4c));
  const line6 = isExempt ? ZERO : line4c;
  const line8d = total(ownedBy(owner, household.w2s), (w2) => w2.socialSecurityWages);
  const line9 = excess(law.wageBase, line8d);
  const line10 = capped(filing, "self_employment_wage_base", line6, line9).times(law.selfEmploymentSocialSecurityRate);
  const line11 = line6.times(law.selfEmploymentMedicareRate);
  const line12 = line10.plus(line11);
  const line13 = line12.times(law.selfEmploymentDeductionRate);
  return { owner, line3, line6, line10, line11, line12, line13 };
}

export type ScheduleSE = ReturnType<typeof scheduleSE>;
