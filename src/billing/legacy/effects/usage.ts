/** Effects on how usage is counted, and on how much of it is free. */
import { allowanceOf, earlierPeriods, usedBeyondAllowance, usedIn } from "../accounts/timeline.js";
import { excess, percentOf, share, sumOf, upToMultiple } from "../arithmetic.js";
import { effect } from "./effect.js";

export const USAGE_EFFECTS = [
  effect("usage_overhead", {
    step: "used_units",
    rule: "Add {percent}% of the value.",
    reason: "Retries were metered along with real traffic.",
    choices: { percent: [2, 3, 5, 10] },
    apply: (units, _, { percent }) => units + percentOf(units, percent),
  }),
  effect("usage_averaged", {
    step: "used_units",
    rule: "Use the rounded mean of these, weighted equally: the value, and the meter's recorded usage in each of up to {periods} latest earlier periods.",
    reason: "Usage was smoothed so that one spike would not shock the customer.",
    choices: { periods: [1, 2] },
    theme: "past",
    apply(units, at, { periods }) {
      const earlier = earlierPeriods(at.period).slice(0, periods);
      return share(units + sumOf(earlier, (period) => usedIn(period, at.meter.index)), 1, earlier.length + 1);
    },
  }),
  effect("usage_a_period_late", {
    step: "used_units",
    rule: "Use the meter's recorded usage in the previous period, or 0 in period 1.",
    reason: "The meter's export arrived after the invoice run.",
    theme: "past",
    movesMoney: true,
    apply: (_, { period, meter }) => (period.previous ? usedIn(period.previous, meter.index) : 0),
  }),
  effect("usage_ratchet", {
    step: "used_units",
    rule: "Raise the value to at least {percent}% of the meter's recorded usage in the previous period, if there is one.",
    reason: "Capacity was reserved from the previous period's demand.",
    choices: { percent: [80, 90, 100] },
    theme: "past",
    reserved: true,
    apply: (units, { period, meter }, { percent }) =>
      period.previous ? Math.max(units, percentOf(usedIn(period.previous, meter.index), percent)) : units,
  }),
  effect("allowance_bonus", {
    step: "allowance",
    rule: "Add {percent}% of the value.",
    reason: "Extra allowance was thrown in to close deals.",
    choices: { percent: [10, 20, 25, 50] },
    apply: (allowance, _, { percent }) => allowance + percentOf(allowance, percent),
  }),
  effect("allowance_rollover", {
    step: "allowance",
    rule: "Add {percent}% of what the previous period, if there is one, left unused of the meter's documented allowance.",
    reason: "Unused units rolled over for one period.",
    choices: { percent: [50, 100] },
    theme: "past",
    apply: (allowance, { period, meter }, { percent }) =>
      allowance +
      (period.previous ? percentOf(excess(0, usedBeyondAllowance(period.previous, meter.index)), percent) : 0),
  }),
  effect("allowance_of_opening_plan", {
    step: "allowance",
    rule: "Use the opening plan's allowance for the meter.",
    reason: "Allowances were granted when the period began.",
    apply: (_, at) => allowanceOf(at.period.opening.plan, at.meter.index),
  }),
  effect("allowance_per_seat", {
    step: "allowance",
    rule: "Add {units} for each closing seat.",
    reason: "Each seat once came with some usage of its own.",
    choices: { units: [5, 10, 20, 25] },
    apply: (allowance, at, { units }) => allowance + units * at.period.closing.seats,
  }),
  effect("allowance_for_active_days", {
    step: "allowance",
    rule: "If the period's last change is a pause or a cancellation, use round(the value x the days from the period's first day to that change's local date / the period's days).",
    reason: "A part period earned only part of the allowance.",
    reserved: true,
    apply(allowance, { period }) {
      const last = period.changes.at(-1);
      return last && !last.after.active ? share(allowance, last.day, period.days) : allowance;
    },
  }),
  effect("pooled_allowance", {
    step: "allowance",
    rule: "Add {percent}% of what the concurrent periods leave unused of the meter's documented allowance, added up first. One that is over its allowance leaves 0.",
    reason: "A group's companies may draw on each other's unused allowance.",
    choices: { percent: [25, 50, 100] },
    theme: "family",
    apply: (allowance, { period, meter }, { percent }) =>
      allowance +
      percentOf(
        sumOf(period.concurrent, (other) => excess(0, usedBeyondAllowance(other, meter.index))),
        percent,
      ),
  }),
  effect("allowance_of_best_relative", {
    step: "allowance",
    rule: "Raise the value to the largest documented allowance for the meter among the concurrent periods.",
    reason: "Entitlements were looked up on the parent, which held the group's best plan.",
    theme: "family",
    reserved: true,
    apply: (allowance, { period, meter }) =>
      Math.max(allowance, ...period.concurrent.map((other) => allowanceOf(other.closing.plan, meter.index))),
  }),
  effect("overage_blocks", {
    step: "overage",
    rule: "Round the value up to a multiple of {block}.",
    reason: "Overage was sold in blocks, and a started block cost in full.",
    choices: { block: [50, 100, 250, 500] },
    apply: (units, _, { block }) => upToMultiple(units, block),
  }),
  effect("overage_grace", {
    step: "overage",
    rule: "Use 0 if the value is at most round(the allowance x {percent} / 100).",
    reason: "A small overrun was forgiven as a courtesy.",
    choices: { percent: [10, 15, 20, 25] },
    apply: (units, at, { percent }) => (units <= percentOf(at.allowance, percent) ? 0 : units),
  }),
  effect("overage_capped", {
    step: "overage",
    rule: "Lower the value to at most {units}.",
    reason: "A spending limit stopped the billing but not the service.",
    choices: { units: [250, 400, 500, 1000] },
    apply: (overage, _, { units }) => Math.min(overage, units),
  }),
  effect("allowance_cliff", {
    step: "overage",
    rule: "Use the used units if the value is above 0.",
    reason: "The allowance was a fair-use threshold: past it, everything was billed.",
    apply: (units, at) => (units > 0 ? at.usedUnits : units),
  }),
  effect("first_overage_forgiven", {
    step: "overage",
    rule: "Use 0 unless the meter's recorded usage was above the documented allowance in some earlier period.",
    reason: "The first overrun brought a warning in place of a charge.",
    theme: "past",
    reserved: true,
    apply: (units, { period, meter }) =>
      earlierPeriods(period).some((earlier) => usedBeyondAllowance(earlier, meter.index) > 0) ? units : 0,
  }),
  effect("meters_offset", {
    step: "overage",
    rule: "Take off what the period leaves unused of the other meter's documented allowance, but not below 0.",
    reason: "Both meters once drew on a single pool of units.",
    reserved: true,
    apply: (units, { period, meter }) => excess(units, excess(0, usedBeyondAllowance(period, 1 - meter.index))),
  }),
];
