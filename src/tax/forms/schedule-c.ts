import { cents, total } from "../amount.js";
import type { Business } from "../household/index.js";
import { entered, type Filing, under } from "./filing.js";
import { NO_OFFICE, officeDeduction } from "./form-8829.js";

function receipts(filing: Filing, { forms1099Nec, forms1099K, otherReceipts }: Business) {
  const booked = total(forms1099Nec, (form) => form.compensation).plus(cents(otherReceipts));
  if (!forms1099K) return booked;
  const twice = under(
    filing,
    "receipts_reported_twice",
    total(forms1099K, (form) => form.alsoOn1099Nec),
  );
  return booked.plus(total(forms1099K, (form) => form.grossAmount)).minus(twice);
}

/** Schedule C: profit or loss from one business. */
export function scheduleC(filing: Filing, business: Business) {
  const { expenses, homeOffice } = business;
  const line7 = receipts(filing, business).minus(cents(business.returnsAndAllowances + business.costOfGoodsSold));
  const meals = total(expenses, ({ category, amount }) => (category === "meals" ? amount : 0n));
  const line24b = filing.applies("meals_limit", meals.isPositive)
    ? entered(filing, meals.times(filing.law.mealsRate))
    : meals;
  const line26 = total(expenses, ({ category, amount }) => (category === "wages" ? amount : 0n));
  const line28 = total(expenses, ({ category, amount }) => (category === "meals" ? 0n : amount)).plus(line24b);
  const line29 = line7.minus(line28);
  const office = homeOffice ? officeDeduction(filing, homeOffice, line29) : NO_OFFICE;
  const line31 = line29.minus(office.deduction);
  return { owner: business.owner, business, line7, line26, line28, office, line31 };
}

export type ScheduleC = ReturnType<typeof scheduleC>;
