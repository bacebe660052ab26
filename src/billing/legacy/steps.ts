/** The steps of an invoice at which an effect can act, in order. The Python engine is written from these words. */
import type { Scope } from "./accounts/timeline.js";

interface StepNote {
  readonly scope: Scope;
  /** What a customer would call the part of the bill that it moves. */
  readonly topic: string;
  /** The value that the step starts from. */
  readonly value: string;
}

const period = (topic: string, value: string): StepNote => ({ scope: "period", topic, value });
const change = (topic: string, value: string): StepNote => ({ scope: "change", topic, value });
const usage = (topic: string, value: string): StepNote => ({ scope: "usage", topic, value });

export const STEPS = {
  base_fee: period("the plan fee", "the base fee of the priced state's plan"),
  billed_seats: period("the number of seats", "the priced state's seats"),
  included_seats: period("the included seats", "the included seats of the priced state's plan"),
  seat_price: period("the price of a seat", "the seat price of the priced state's plan"),
  seat_charge: period(
    "the seats line",
    "paid seats x seat price, where paid seats are billed seats less included seats, or 0",
  ),
  trial_days: period("the trial", "the account's trial days; only in period 1 of an account with a trial"),
  trial_credit: period(
    "the trial",
    "round(subscription x trial days / the period's days), a positive amount; only where trial_days is reached",
  ),
  old_rate: change("the credit for unused time", "the rate of the state before the change"),
  new_rate: change("the charge after a change", "the rate of the state after the change"),
  remaining_days: change(
    "the days counted after a change",
    "the days from the change's local date to the period's end",
  ),
  divisor: change("the daily price after a change", "the period's days"),
  prorated: change(
    "the rounding of part periods",
    "round(rate x remaining days / divisor); reached twice, with the old rate and then with the new",
  ),
  unused_credit: change("the credit for unused time", "the prorated old rate, a positive amount"),
  remaining_charge: change("the charge after a change", "the prorated new rate"),
  change_fee: change("a fee for a change", "0"),
  used_units: usage("the metered quantity", "the meter's recorded usage in the period"),
  allowance: usage("the usage allowance", "the closing plan's allowance for the meter"),
  overage: usage("the units billed as overage", "used units less allowance, or 0"),
  usage_price: usage("the overage tiers", "the graduated price of the overage"),
  usage_charge: usage("the usage line", "the usage price"),
  fee: period("an extra line before tax", "0"),
  coupon_periods: period(
    "how long a coupon lasts",
    "the coupon's periods; reached on each invoice for every coupon redeemed by the period's end, and the result decides whether it runs on this invoice",
  ),
  discountable: period(
    "what a coupon applies to",
    "the subtotal; only where a coupon runs. A result below 0 counts as 0",
  ),
  discount: period(
    "the coupon discount",
    "the documented discount on the discountable amount, a positive amount; only where a coupon runs, and 0 elsewhere. It is not limited by the subtotal",
  ),
  net: period("the amount before tax", "the subtotal less the discount"),
  taxable: period("what is taxed", "the net"),
  tax_rate: period("the tax rate", "the country's tax rate, in hundredths of a percent"),
  tax: period("the tax", "round(taxable x tax rate / 10000)"),
  credit_applied: period(
    "account credit",
    "the credit balance or, if less, net + tax, and not below 0. The result comes off the balance",
  ),
  total: period(
    "the amount after tax",
    "net + tax - credit applied + whatever the previous invoice carried to this total",
  ),
} as const;

export type Step = keyof typeof STEPS;

/** One bit for each step, so that the simulator can tell at once that no behaviour is at one. */
export const STEP_BITS = Object.fromEntries(Object.keys(STEPS).map((step, index) => [step, 2 ** index])) as Record<
  Step,
  number
>;
