import type { Decimal } from "decimal.js";
import type { Line } from "../bill.js";
import type { Coupon } from "../scenario.js";
import { Exact, ONE, rateOf, roundMoney, ZERO } from "./money.js";
import type { Share } from "./share.js";
import type { State } from "./state.js";
import type { Terms } from "./terms.js";

export interface PricedLine extends Pick<Line, "change" | "type"> {
  readonly gross: Decimal;
  readonly discount: Decimal;
  readonly tax: Decimal;
  readonly total: Decimal;
}

/** What lines are billed for: a change, or a renewal if `change` is null. */
export interface Occasion {
  readonly change: string | null;
  /** The date on which coupons are tested. */
  readonly date: string;
  readonly share: Share;
}

/** R7: the billed state and the billed amount. */
export interface Billed {
  readonly state: State | null;
  readonly amount: Decimal;
}

function roundLineAmount(amount: Decimal, { decimals, policy }: Terms): Decimal {
  return roundMoney(amount, decimals, policy.line_rounding);
}

/** R5: multiplies before it divides, so that a tie is exact. */
function prorate(amount: Decimal, share: Share): Decimal {
  return share.remaining === share.length ? amount : amount.times(share.remaining).div(share.length);
}

/** R8. */
function applies(coupon: Coupon, plan: string, date: string): boolean {
  const isValid = (coupon.valid_from ?? date) <= date && date <= (coupon.valid_through ?? date);
  return isValid && (!coupon.plans?.length || coupon.plans.includes(plan));
}

/** R8: the percentage and fixed parts are added before the one rounding. */
function discountSize(grossSize: Decimal, plan: string, { date, share }: Occasion, terms: Terms): Decimal {
  const coupons = terms.scenario.coupons?.filter((coupon) => applies(coupon, plan, date)) ?? [];
  if (coupons.length === 0) return ZERO;
  let undiscounted = grossSize;
  let fixed = ZERO;
  for (const { percent_off, amount_off } of coupons) {
    if (percent_off !== undefined) undiscounted = undiscounted.times(ONE.minus(rateOf(percent_off)));
    if (amount_off !== undefined) fixed = fixed.plus(amount_off);
  }
  const size = roundLineAmount(grossSize.minus(undiscounted).plus(prorate(fixed, share)), terms);
  return size.gt(grossSize) ? grossSize : size;
}

/** R8, R17 and R9: everything that follows from the rounded `gross`. */
function lineOf(type: Line["type"], grossSize: Decimal, state: State, occasion: Occasion, terms: Terms): PricedLine {
  const size = discountSize(grossSize, state.plan, occasion, terms);
  const gross = type === "credit" ? grossSize.neg() : grossSize;
  const discount = type === "credit" ? size : size.neg();
  const taxable = gross.plus(discount);
  const tax = roundMoney(taxable.times(terms.taxRate), terms.decimals, terms.policy.tax_rounding);
  return { change: occasion.change, type, gross, discount, tax, total: taxable.plus(tax) };
}

/** R7, and R22 for a renewal. */
export function chargeLine(state: State, occasion: Occasion, terms: Terms): PricedLine {
  const grossSize = roundLineAmount(prorate(state.price, occasion.share), terms);
  return lineOf(occasion.change === null ? "renewal" : "charge", grossSize, state, occasion, terms);
}

/** R7. Every rounding is symmetric about zero, so the size is rounded and the sign added afterwards. */
export function creditLine(inForce: State, billed: Billed, occasion: Occasion, terms: Terms): PricedLine {
  const basis = terms.policy.credit_basis;
  const state = basis === "last_billed" ? billed.state : inForce;
  // A start without proration (R21) leaves no billed state, and so nothing to give back.
  if (!state) return lineOf("credit", ZERO, inForce, occasion, terms);
  const unused = prorate(state.price, occasion.share);
  const grossSize = roundLineAmount(basis === "capped" ? Exact.min(unused, billed.amount) : unused, terms);
  return lineOf("credit", grossSize, state, occasion, terms);
}
