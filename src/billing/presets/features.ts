/** What a scenario asks of a billing system, in the terms that a preset's evidence is listed in. */
import type { Kind } from "../bill.js";
import { civil } from "../oracle/calendar.js";
import type { Facts } from "../oracle/facts.js";
import type { PricedPeriod } from "../oracle/lines.js";

const KIND_FEATURES = {
  upgrade: "an upgrade",
  downgrade: "a credited downgrade",
  deferred: "a deferred downgrade",
  superseded: "a deferred downgrade",
  same_value: "a change to the same price",
  trial: "a trial",
  uncredited: "an uncredited downgrade",
  start: "a start",
  cancellation: "a cancellation",
  unprorated: "a change without proration",
} as const satisfies Record<Kind, string>;

const PERIOD_FEATURES = {
  "several changes in a period": ({ period }) => period.changes.length > 1,
  "a trial": ({ period }, facts) => period.start <= facts.trialLastDay,
  "a billing day that a month lacks": ({ period }, { anchor }) =>
    [period.start, period.end].some((date) => civil(date).day !== anchor.day),
  "a quarterly plan": (_, facts) => facts.intervalMonths === 3,
  "a yearly plan": (_, facts) => facts.intervalMonths === 12,
  "several seats": ({ lines }) => lines.some(({ state }) => state.seats > 1),
  "tiered prices": ({ lines }) => lines.some(({ state }) => state.plan.mode !== "flat"),
  "a coupon": ({ lines }, facts) => lines.length > 0 && facts.coupons.length > 0,
  tax: (_, facts) => facts.taxRate > 0n,
  "a currency without two decimals": (_, facts) => facts.decimals !== 2,
  "a time zone other than UTC": (_, facts) => !/^(Etc\/)?(UTC|GMT)$/.test(facts.zone),
  "a statement": (_, facts) => facts.statement !== undefined,
  "a credit balance": ({ net }, { statement }) =>
    statement !== undefined && (statement.openingBalance > 0n || net < 0n),
} satisfies Record<string, (priced: PricedPeriod, facts: Facts) => boolean>;

type PeriodFeature = keyof typeof PERIOD_FEATURES;
export type Feature = (typeof KIND_FEATURES)[Kind] | PeriodFeature;

export function featuresOf(facts: Facts, worked: readonly PricedPeriod[]): Set<Feature> {
  const ofChanges = worked.flatMap(({ period }) => period.changes.map(({ kind }) => KIND_FEATURES[kind]));
  const ofPeriods = (Object.keys(PERIOD_FEATURES) as PeriodFeature[]).filter((feature) =>
    worked.some((priced) => PERIOD_FEATURES[feature](priced, facts)),
  );
  return new Set([...ofChanges, ...ofPeriods]);
}
