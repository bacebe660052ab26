/**
 * The choices on which real billing systems disagree. The first value of each is the default rulebook's.
 * Task ids hold these places, so add only at the end of a list.
 */
export const POLICY_OPTIONS = {
  time_unit: ["day", "second"],
  divisor: ["actual", "fixed_30", "30_360"],
  change_day: ["new", "old", "new_unless_cancelled"],
  credit_basis: ["current", "last_billed", "capped"],
  line_rounding: ["half_away", "half_even", "toward_zero", "away_from_zero"],
  tax_rounding: ["half_even", "half_away", "toward_zero"],
  month_end: ["clamp", "roll_over", "stick"],
  downgrade_timing: ["account", "credit", "defer", "no_credit"],
} as const;

/** `divisor` and `change_day` count days, so they keep their defaults where `time_unit` is "second". */
export type BillingPolicy = {
  readonly [Option in keyof typeof POLICY_OPTIONS]: (typeof POLICY_OPTIONS)[Option][number];
};

export const DEFAULT_POLICY: BillingPolicy = {
  time_unit: "day",
  divisor: "actual",
  change_day: "new",
  credit_basis: "current",
  line_rounding: "half_away",
  tax_rounding: "half_even",
  month_end: "clamp",
  downgrade_timing: "account",
};

export function policyProblem({ time_unit, divisor, change_day }: BillingPolicy): string | undefined {
  const countsDays = divisor !== "actual" || change_day !== "new";
  return time_unit === "second" && countsDays
    ? 'divisor and change_day apply only where time_unit is "day"'
    : undefined;
}

/** Modelled on each vendor's published examples; presets/warnings.ts says what each is shown to cover. */
export const PRESETS = {
  stripe: { time_unit: "second", tax_rounding: "half_away", downgrade_timing: "credit" },
  "stripe-flexible": {
    time_unit: "second",
    credit_basis: "last_billed",
    tax_rounding: "half_away",
    downgrade_timing: "credit",
  },
  lago: {
    change_day: "new_unless_cancelled",
    credit_basis: "capped",
    tax_rounding: "half_away",
    downgrade_timing: "defer",
  },
  zuora: { tax_rounding: "half_away" },
  "zuora-actual-360": { divisor: "fixed_30", tax_rounding: "half_away" },
  "zuora-30-360": { divisor: "30_360", tax_rounding: "half_away" },
  killbill: { tax_rounding: "half_away" },
  "killbill-fixed-30": { divisor: "30_360", tax_rounding: "half_away" },
} as const satisfies Record<string, Partial<BillingPolicy>>;

export type Preset = keyof typeof PRESETS;
