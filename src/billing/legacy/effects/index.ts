import { CHANGE_EFFECTS } from "./changes.js";
import { DISCOUNT_EFFECTS } from "./discounts.js";
import type { Effect } from "./effect.js";
import { FORMULA_EFFECTS } from "./formulas.js";
import { PRORATION_EFFECTS } from "./proration.js";
import { SETTLEMENT_EFFECTS } from "./settlement.js";
import { SUBSCRIPTION_EFFECTS } from "./subscription.js";
import { USAGE_EFFECTS } from "./usage.js";
import { USAGE_PRICE_EFFECTS } from "./usage-prices.js";

/** Every kind but the formulas. Tasks are drawn from this list, so a change to it is a new version of the tasks. */
export const LISTED_EFFECTS: readonly Effect[] = [
  ...SUBSCRIPTION_EFFECTS,
  ...PRORATION_EFFECTS,
  ...CHANGE_EFFECTS,
  ...USAGE_EFFECTS,
  ...USAGE_PRICE_EFFECTS,
  ...DISCOUNT_EFFECTS,
  ...SETTLEMENT_EFFECTS,
];

export const EFFECTS: readonly Effect[] = [...LISTED_EFFECTS, ...FORMULA_EFFECTS];
