/** A preset is a likeness of a vendor's rules. It warns wherever nothing shows that the vendor would bill the same. */
import { type BillingPolicy, DEFAULT_POLICY, PRESETS, type Preset } from "../billing-policy.js";
import type { Facts } from "../oracle/facts.js";
import type { PricedPeriod } from "../oracle/lines.js";
import { type Feature, featuresOf } from "./features.js";
import { killBillDifferences } from "./kill-bill.js";

interface Evidence {
  /** What occurs in the vendor's figures that the preset reproduces. */
  readonly shown: readonly Feature[];
  /** Where the vendor differs, even with only those features. */
  differences?(facts: Facts, worked: readonly PricedPeriod[]): Iterable<string>;
}

const STRIPE: readonly Feature[] = [
  "an upgrade",
  "a credited downgrade",
  "a change without proration",
  "several changes in a period",
  "a billing day that a month lacks",
];
const ZUORA: Evidence = { shown: ["a start"] };
const KILL_BILL: Evidence = {
  shown: [
    "a start",
    "an upgrade",
    "a credited downgrade",
    "a cancellation",
    "a quarterly plan",
    "a yearly plan",
    "several seats",
    "a currency without two decimals",
    "a time zone other than UTC",
  ],
  differences: killBillDifferences,
};

/** Kill Bill's is from integration/killbill, and the others' from test/billing/published.test.ts. */
export const EVIDENCE: Readonly<Record<Preset, Evidence>> = {
  stripe: { shown: [...STRIPE, "a statement"] },
  "stripe-flexible": { shown: STRIPE },
  lago: {
    shown: ["a start", "an upgrade", "a cancellation", "several changes in a period", "a quarterly plan", "tax"],
  },
  zuora: ZUORA,
  "zuora-actual-360": ZUORA,
  "zuora-30-360": ZUORA,
  killbill: KILL_BILL,
  "killbill-fixed-30": KILL_BILL,
};

function changedOptions(preset: Preset, policy: BillingPolicy): string[] {
  const vendors: BillingPolicy = { ...DEFAULT_POLICY, ...PRESETS[preset] };
  const options = Object.keys(vendors) as (keyof BillingPolicy)[];
  return options.filter((option) => policy[option] !== vendors[option]).map((option) => `${option} ${policy[option]}`);
}

export function presetWarnings(preset: Preset, facts: Facts, worked: readonly PricedPeriod[]): string[] {
  const { shown, differences } = EVIDENCE[preset];
  const changed = changedOptions(preset, facts.policy);
  const unshown = [...changed, ...[...featuresOf(facts, worked)].filter((feature) => !shown.includes(feature))];
  const warnings = unshown.length > 0 ? [`not shown to match its vendor with ${unshown.join(", ")}`] : [];
  const known = changed.length === 0 ? new Set(differences?.(facts, worked)) : [];
  return [...warnings, ...known].map((warning) => `preset ${preset}: ${warning}`);
}
