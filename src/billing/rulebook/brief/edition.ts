import type { BillingPolicy } from "../../billing-policy.js";

/** With none, the rules cover one upgrade between monthly plans in UTC, in a currency with two decimals. */
export interface Topics {
  /** Downgrades, and timestamps in any offset. */
  readonly downgrades: boolean;
  readonly sameValue: boolean;
  /** Zones, coupons, tiers, other currencies and intervals, and late anchors. */
  readonly intricacies: boolean;
  /** Trials, and several changes. */
  readonly histories: boolean;
  readonly voided: boolean;
  /** Starts, cancellations, unprorated changes and fixed-amount coupons. */
  readonly extensions: boolean;
  readonly statement: boolean;
}

export interface BriefEdition extends Topics {
  /** Undefined to give every choice of each option, so that one text serves all billing policies. */
  readonly policy: BillingPolicy | undefined;
}

export type Sentences = readonly (string | false)[];
type Wordings<Option extends keyof BillingPolicy> = Readonly<Record<BillingPolicy[Option], string>>;

export function byOption<Option extends keyof BillingPolicy>(
  { policy }: BriefEdition,
  option: Option,
  wordings: Wordings<Option>,
): string {
  if (policy) return wordings[policy[option]];
  const choices = Object.entries<string>(wordings).map(([value, wording]) => `\n- ${value}: ${wording}`);
  return `By ${option}:${choices.join("")}`;
}

export const mayBe = <Option extends keyof BillingPolicy>(
  { policy }: BriefEdition,
  option: Option,
  ...values: BillingPolicy[Option][]
): boolean => !policy || values.includes(policy[option]);

/** The options that bear on these topics. */
export function optionsOf({ downgrades, intricacies }: Topics, policy: BillingPolicy): (keyof BillingPolicy)[] {
  return [
    "time_unit",
    ...(policy.time_unit === "day" ? (["change_day", "divisor"] as const) : []),
    "line_rounding",
    "tax_rounding",
    ...(downgrades ? (["downgrade_timing"] as const) : []),
    ...(intricacies ? (["credit_basis", "month_end"] as const) : []),
  ];
}
