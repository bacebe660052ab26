import { awayFromZero, halfAway, halfEven, type Rounding, sum, towardZero } from "../../core/money.js";
import type { Decision, Line } from "../bill.js";
import type { BillingPolicy } from "../billing-policy.js";
import type { Day } from "./calendar.js";
import { type CouponFacts, type Facts, WHOLE } from "./facts.js";
import type { PricedState, ScheduledChange } from "./schedule.js";

export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** In signed minor units, with the workings that led there. */
export interface PricedLine {
  readonly change: string | null;
  readonly type: Line["type"];
  readonly state: PricedState;
  readonly coupons: readonly CouponFacts[];
  /** These two are sizes, before rounding. */
  readonly exactGross: Fraction;
  readonly exactDiscount: Fraction;
  readonly gross: bigint;
  readonly discount: bigint;
  readonly tax: bigint;
}

/** The states that a credit could be for. */
export interface Creditable {
  readonly opening: PricedState | null;
  readonly inForce: PricedState;
  readonly billed: PricedState;
}

export const totalOf = ({ gross, discount, tax }: PricedLine): bigint => gross + discount + tax;

export const ROUNDINGS: Readonly<Record<BillingPolicy["line_rounding"], Rounding>> = {
  half_away: halfAway,
  half_even: halfEven,
  toward_zero: towardZero,
  away_from_zero: awayFromZero,
};

/** The rules that turn treated changes into money, one step each. */
export const moneySteps = {
  /** R5 */
  prorate: (price: bigint, share: Fraction): Fraction => ({
    numerator: price * share.numerator,
    denominator: share.denominator,
  }),

  /** R6 */
  round: ({ numerator, denominator }: Fraction, facts: Facts): bigint =>
    ROUNDINGS[facts.policy.line_rounding](numerator, denominator),

  /** R7 */
  getsCredit: ({ kind }: ScheduledChange): boolean =>
    kind === "upgrade" || kind === "downgrade" || kind === "cancellation",

  /** R7 */
  getsCharge: ({ kind }: ScheduledChange): boolean => kind === "upgrade" || kind === "downgrade" || kind === "start",

  /** R7 and R14 */
  creditedState: (states: Creditable, facts: Facts): PricedState =>
    facts.policy.credit_basis === "last_billed" ? states.billed : states.inForce,

  /** R8 */
  offeredCoupons: (_type: Line["type"], facts: Facts): readonly CouponFacts[] => facts.coupons,

  /** R8 */
  couponInDate: (coupon: CouponFacts, date: Day): boolean => coupon.from <= date && date <= coupon.through,

  /** R8 */
  couponInScope: (coupon: CouponFacts, plan: string): boolean => coupon.plans?.includes(plan) ?? true,

  /** R8 */
  combinedRate(coupons: readonly CouponFacts[]): Fraction {
    const denominator = coupons.reduce((product) => product * WHOLE, 1n);
    const kept = coupons.reduce((product, { rate }) => product * (WHOLE - rate), 1n);
    return { numerator: denominator - kept, denominator };
  },

  /** R9 */
  net: (lines: readonly PricedLine[], _facts: Facts): bigint => sum(lines.map(totalOf)),

  /** R9 */
  decision(net: bigint, changes: readonly { readonly kind: string }[]): Decision {
    if (net !== 0n) return net > 0n ? "invoice" : "credit";
    return changes.some(({ kind }) => kind === "deferred") ? "defer" : "none";
  },

  /** R15 */
  arrange: (credit: PricedLine, charge: PricedLine): PricedLine[] => [credit, charge],

  /** R17 */
  taxBase: (gross: bigint, discount: bigint): bigint => gross + discount,

  /** R17 */
  tax: (base: bigint, facts: Facts): bigint => ROUNDINGS[facts.policy.tax_rounding](base * facts.taxRate, WHOLE),

  /** R17: each line has its own tax, and the invoice adds nothing to that. */
  settleTax: (lines: readonly PricedLine[], _taxOn: (lines: readonly PricedLine[]) => bigint): readonly PricedLine[] =>
    lines,
};

export type MoneySteps = typeof moneySteps;
