/** The documented pricing of usage and of coupons, which the simulator and several effects share. */
import { required } from "../../core/errors.js";
import { excess, percentOf, sumOf } from "./arithmetic.js";
import type { Coupon, Meter, Prices } from "./company.js";

export const priceIn = (prices: Prices, currency: string): number => required(prices[currency], "price");

/** A hundred times the graduated price of so many units, so that it can be rounded once. */
export function graduatedHundredths({ tiers }: Meter, currency: string, units: number): number {
  let hundredths = 0;
  let floor = 0;
  for (const { upTo, per100 } of tiers) {
    hundredths += excess(Math.min(units, upTo ?? units), floor) * priceIn(per100, currency);
    floor = upTo ?? floor;
  }
  return hundredths;
}

export const fixedAmounts = (coupons: readonly Coupon[]): number => sumOf(coupons, (coupon) => coupon.amountOff);

export const afterPercentages = (amount: number, coupons: readonly Coupon[]): number =>
  coupons.reduce((left, coupon) => left - percentOf(left, coupon.percentOff), amount);

export const documentedDiscount = (amount: number, coupons: readonly Coupon[]): number =>
  amount - excess(afterPercentages(amount, coupons), fixedAmounts(coupons));
