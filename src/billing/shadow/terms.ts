import type { Decimal } from "decimal.js";
import type { BillingPolicy } from "../billing-policy.js";
import type { Scenario } from "../scenario.js";
import { type Zone, zoneNamed } from "./clock.js";
import { decimalsOf, rateOf } from "./money.js";

/** The scenario, and what every period needs from it, worked out once. */
export interface Terms {
  readonly scenario: Scenario;
  readonly policy: BillingPolicy;
  readonly zone: Zone;
  readonly decimals: number;
  readonly taxRate: Decimal;
}

const DEFAULT_RULEBOOK: BillingPolicy = {
  time_unit: "day",
  divisor: "actual",
  change_day: "new",
  credit_basis: "current",
  line_rounding: "half_away",
  tax_rounding: "half_even",
  month_end: "clamp",
  downgrade_timing: "account",
};

export function termsOf(scenario: Scenario): Terms {
  return {
    scenario,
    policy: scenario.policy ?? DEFAULT_RULEBOOK,
    zone: zoneNamed(scenario.timezone),
    decimals: decimalsOf(scenario.currency),
    taxRate: rateOf(scenario.tax_percent),
  };
}
