import type { BillingPolicy } from "./billing-policy.js";

/** The facts of one subscription, as JSON. Money and percentages are decimal strings; dates are YYYY-MM-DD. */
export interface Scenario {
  readonly currency: string;
  /** An IANA name. */
  readonly timezone: string;
  readonly anchor: string;
  /** HH:MM:SS in the billing time zone, where time is counted in seconds. Midnight if absent. */
  readonly anchor_time?: string;
  readonly tax_percent: string;
  /** The account's downgrade setting. */
  readonly downgrades: "credit" | "defer";
  readonly trial_last_day?: string;
  readonly plans: readonly Plan[];
  readonly coupons?: readonly Coupon[];
  /** The starting state. Null where the subscription has not started yet. */
  readonly start: { readonly plan: string; readonly seats: number } | null;
  readonly changes: readonly ChangeRecord[];
  /** Asks for a statement over several periods, not one invoice. */
  readonly statement?: { readonly periods: number; readonly opening_balance: string };
  /** The default rulebook's if absent. */
  readonly policy?: BillingPolicy;
}

export type Interval = "month" | "quarter" | "year";

export type Plan = FlatPlan | TieredPlan;

export interface FlatPlan {
  readonly id: string;
  readonly interval: Interval;
  /** Per seat and period. */
  readonly price: string;
}

export interface TieredPlan {
  readonly id: string;
  readonly interval: Interval;
  readonly tier_mode: "graduated" | "volume";
  /** Ascending. The last has no limit. */
  readonly tiers: readonly { readonly up_to: number | null; readonly price: string }[];
}

/** Has either `percent_off` or `amount_off`. */
export interface Coupon {
  readonly id: string;
  readonly percent_off?: string;
  readonly amount_off?: string;
  readonly valid_from?: string;
  readonly valid_through?: string;
  /** Every plan if absent. */
  readonly plans?: readonly string[];
}

export interface ChangeRecord {
  readonly id: string;
  /** YYYY-MM-DDTHH:MM:SS, then Z or an offset such as +05:30. */
  readonly at: string;
  readonly plan?: string;
  readonly seats?: number;
  readonly voided?: boolean;
  readonly cancel?: boolean;
  /** False for a change made without proration. */
  readonly prorate?: boolean;
}
