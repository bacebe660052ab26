import { type Amount, cents, excess, lesser, notBelowZero, total, ZERO } from "../amount.js";
import { capped, entered, type Filing, ownedBy } from "./filing.js";
import type { ScheduleC } from "./schedule-c.js";
import { type ScheduleSE, shareOfDeduction } from "./schedule-se.js";

/** The Deduction Worksheet of Publication 560. A loss from the owner's other businesses counts against it. */
function sepDeduction(filing: Filing, { owner, business }: ScheduleC, net: Amount, schedulesSE: readonly ScheduleSE[]) {
  if (!business.sepContribution) return ZERO;
  const { law } = filing;
  const inAll = total(ownedBy(owner, schedulesSE), (form) => notBelowZero(form.line3.minus(form.line13)));
  const limit = lesser(lesser(net, inAll).times(law.sepRate), law.sepLimit);
  return entered(filing, capped(filing, "sep_limit", cents(business.sepContribution), limit));
}

/** What a sole proprietor deducts on Schedule 1 because of one business: tax, SEP and health insurance (Form 7206). */
export function proprietor(filing: Filing, form: ScheduleC, schedulesSE: readonly ScheduleSE[]) {
  const { owner, business, line31 } = form;
  const taxShare = shareOfDeduction(filing, schedulesSE, owner, line31);
  const net = excess(line31, taxShare);
  const sep = sepDeduction(filing, form, net, schedulesSE);
  const premiums = cents(business.healthPremiums);
  const health = capped(filing, "health_premium_limit", premiums, excess(net, sep));
  const tips = capped(filing, "tips_business_limit", cents(business.qualifiedTips), excess(net, sep.plus(health)));
  return { owner, form, taxShare, sep, health, premiumsLeft: premiums.minus(health), tips };
}

export type Proprietor = ReturnType<typeof proprietor>;
