import { cents, total } from "../amount.js";
import type { Business } from "../household/index.js";
import type { Filing } from "./filing.js";

/** Schedule C: profit or loss from one business. */
export function scheduleC(filing: Filing, business: Business) {
  const line1 = total(business.forms1099Nec, (form) => form.compensation).plus(cents(business.otherReceipts));
  const line3 = line1.minus(cents(business.returnsAndAllowances));
  const line7 = line3.minus(cents(business.costOfGoodsSold));
  const line26 = total(business.expenses, ({ category, amount }) => (category === "wages" ? amount : 0n));
  const line28 = total(business.expenses, ({ category, amount }) =>
    filing.applies("meals_limit", category === "meals") ? cents(amount).times(filing.law.mealsRate) : amount,
  );
  const line31 = line7.minus(line28);
  return { owner: business.owner, business, line7, line26, line28, line31 };
}

export type ScheduleC = ReturnType<typeof scheduleC>;
