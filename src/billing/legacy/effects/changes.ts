/** Effects on what a change credits, charges and costs. */
import { percentOf } from "../arithmetic.js";
import { effect } from "./effect.js";

export const CHANGE_EFFECTS = [
  effect("credit_at_opening_rate", {
    step: "old_rate",
    rule: "Use the subscription, if the state before the change is active.",
    reason: "Credits were worked from the period's first lines, whatever had changed since.",
    apply: (rate, at) => (at.change.before.active ? at.subscription : rate),
  }),
  effect("pause_retainer", {
    step: "new_rate",
    rule: "If the change is a pause, use {percent}% of the old rate.",
    reason: "Keeping a paused account's data cost a retainer for the rest of that period.",
    choices: { percent: [10, 20, 25, 50] },
    apply: (rate, at, { percent }) => (at.change.type === "pause" ? percentOf(at.oldRate, percent) : rate),
  }),
  effect("increase_at_a_discount", {
    step: "new_rate",
    rule: "If the value is above the old rate, take off {percent}% of the difference.",
    reason: "Expansion was discounted until the next renewal.",
    choices: { percent: [20, 25, 50] },
    reserved: true,
    apply: (rate, at, { percent }) => (rate > at.oldRate ? rate - percentOf(rate - at.oldRate, percent) : rate),
  }),
  effect("no_credit", {
    step: "unused_credit",
    rule: "Use 0.",
    reason: "The terms said that fees are not refundable.",
    apply: () => 0,
  }),
  effect("part_credit", {
    step: "unused_credit",
    rule: "Use {percent}% of the value.",
    reason: "Part of each refund was kept to cover commission already paid.",
    choices: { percent: [50, 70, 75, 80, 90] },
    apply: (credit, _, { percent }) => percentOf(credit, percent),
  }),
  effect("credit_capped", {
    step: "unused_credit",
    rule: "Lower the value to at most {amount}.",
    reason: "Larger credits needed an approval that was never sought.",
    choices: { amount: [2500, 5000, 7500, 10_000] },
    apply: (credit, _, { amount }) => Math.min(credit, amount),
  }),
  effect("credit_held_over", {
    step: "unused_credit",
    rule: "Use 0, and take the value off the next invoice's subtotal.",
    reason: "Credits waited for review, and missed their own invoice.",
    movesMoney: true,
    apply(credit, at) {
      at.heldOver -= credit;
      return 0;
    },
  }),
  effect("full_price_charge", {
    step: "remaining_charge",
    rule: "Use the new rate.",
    reason: "The new terms were charged for a whole period.",
    apply: (_, at) => at.newRate,
  }),
  effect("charge_held_over", {
    step: "remaining_charge",
    rule: "Use 0, and add the value to the next invoice's subtotal.",
    reason: "Charges for a change waited for a purchase order.",
    movesMoney: true,
    reserved: true,
    apply(charge, at) {
      at.heldOver += charge;
      return 0;
    },
  }),
  effect("flat_change_fee", {
    step: "change_fee",
    rule: "Add {amount} to the value.",
    reason: "Each amendment carried an administration fee.",
    choices: { amount: [250, 500, 750, 1000, 1500, 2500] },
    apply: (fee, _, { amount }) => fee + amount,
  }),
  effect("fee_per_seat_moved", {
    step: "change_fee",
    rule: "Add {amount} for each seat that the change adds or removes.",
    reason: "Provisioning was charged by the seat.",
    choices: { amount: [50, 100, 150, 200, 300] },
    apply: (fee, { change }, { amount }) => fee + amount * Math.abs(change.after.seats - change.before.seats),
  }),
  effect("reduction_penalty", {
    step: "change_fee",
    rule: "If the new rate is below the old rate, add {percent}% of the difference.",
    reason: "Leaving a commitment early had a penalty.",
    choices: { percent: [10, 15, 25, 50] },
    apply: (fee, at, { percent }) => fee + percentOf(Math.max(0, at.oldRate - at.newRate), percent),
  }),
];
