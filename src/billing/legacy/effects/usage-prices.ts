/** Effects on what usage costs. */
import { required } from "../../../core/errors.js";
import { usedBeyondAllowance } from "../accounts/timeline.js";
import { excess, percentOf, share, sumOf } from "../arithmetic.js";
import type { Tier } from "../company.js";
import { graduatedHundredths, priceIn } from "../pricing.js";
import type { Working } from "../working.js";
import { effect } from "./effect.js";

const allAtTier = (at: Working, tier: Tier | undefined): number =>
  share(at.overage, priceIn(required(tier, "tier").per100, at.currency), 100);

const tierReached = ({ meter, overage }: Working): number =>
  meter.tiers.findIndex(({ upTo }) => upTo === null || overage <= upTo);

function graduatedAfter({ meter, currency, overage }: Working, units: number): number {
  const hundredths =
    graduatedHundredths(meter, currency, units + overage) - graduatedHundredths(meter, currency, units);
  return share(hundredths, 1, 100);
}

export const USAGE_PRICE_EFFECTS = [
  effect("volume_tiers", {
    step: "usage_price",
    rule: "Price all of the overage at the tier that its last unit falls in, and round.",
    reason: "The tiers were set up as volume tiers.",
    apply: (_, at) => allAtTier(at, at.meter.tiers[tierReached(at)]),
  }),
  effect("first_tier_only", {
    step: "usage_price",
    rule: "Price all of the overage at the first tier, and round.",
    reason: "The cheaper tiers were never loaded.",
    apply: (_, at) => allAtTier(at, at.meter.tiers[0]),
  }),
  effect("tiers_count_the_allowance", {
    step: "usage_price",
    rule: "Price the overage through the graduated tiers as if as many units as the allowance had already filled them, and round once.",
    reason: "Tier boundaries were measured from the first unit used.",
    apply: (_, at) => graduatedAfter(at, at.allowance),
  }),
  effect("pooled_tiers", {
    step: "usage_price",
    rule: "Price the overage through the graduated tiers as if the concurrent periods' documented overage on the meter, added up, had already filled them, and round once.",
    reason: "A group climbs the overage tiers on its combined volume.",
    theme: "family",
    apply: (_, at) =>
      graduatedAfter(
        at,
        sumOf(at.period.concurrent, (other) => excess(usedBeyondAllowance(other, at.meter.index), 0)),
      ),
  }),
  effect("fee_per_tier", {
    step: "usage_charge",
    rule: "Add {amount} for each tier that holds at least one unit of the overage.",
    reason: "Each tier had a flat fee on top of its unit price.",
    choices: { amount: [200, 300, 500, 1000] },
    reserved: true,
    apply: (charge, at, { amount }) => (at.overage > 0 ? charge + amount * (tierReached(at) + 1) : charge),
  }),
  effect("usage_charge_capped", {
    step: "usage_charge",
    rule: "Lower the value to at most {amount}.",
    reason: "Customers were promised protection from bill shock.",
    choices: { amount: [1500, 2000, 2500, 4000, 5000] },
    apply: (charge, _, { amount }) => Math.min(charge, amount),
  }),
  effect("usage_charge_minimum", {
    step: "usage_charge",
    rule: "If the value is above 0, raise it to at least {amount}.",
    reason: "Any overage triggered a minimum charge.",
    choices: { amount: [1000, 1500, 2000, 2500] },
    apply: (charge, _, { amount }) => (charge > 0 ? Math.max(charge, amount) : charge),
  }),
  effect("usage_premium", {
    step: "usage_charge",
    rule: "Add {percent}% of the value.",
    reason: "Usage above the commitment was billed at a multiple.",
    choices: { percent: [10, 15, 20, 25, 50] },
    apply: (charge, _, { percent }) => charge + percentOf(charge, percent),
  }),
  effect("unused_units_paid_back", {
    step: "usage_charge",
    rule: "If used units are below the allowance, take off round(the difference x {per_100} / 100). The result may be negative.",
    reason: "Unused allowance was bought back at a token price.",
    choices: { per_100: [20, 25, 50, 100] },
    reserved: true,
    apply: (charge, at, { per_100 }) => charge - share(excess(at.allowance, at.usedUnits), per_100, 100),
  }),
];
