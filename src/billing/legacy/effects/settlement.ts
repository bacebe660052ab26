/** Effects on tax, account credit and the amount due. */
import { downToMultiple, percentOf, share, shareUp } from "../arithmetic.js";
import { effect } from "./effect.js";

export const SETTLEMENT_EFFECTS = [
  effect("tax_before_discount", {
    step: "taxable",
    rule: "Use the subtotal.",
    reason: "The tax service was called before discounts were known.",
    apply: (_, at) => at.subtotal,
  }),
  effect("usage_untaxed", {
    step: "taxable",
    rule: "Use the value less the usage charges, or 0 if that is negative.",
    reason: "Usage was filed under a tax code that is exempt.",
    apply: (amount, at) => Math.max(0, amount - at.usageCharges),
  }),
  effect("part_taxable", {
    step: "taxable",
    rule: "Use {percent}% of the value.",
    reason: "Only part of the service counted as taxable software.",
    choices: { percent: [50, 60, 80] },
    reserved: true,
    apply: (amount, _, { percent }) => percentOf(amount, percent),
  }),
  effect("tax_exempt", {
    step: "tax_rate",
    rule: "Use 0.",
    reason: "These customers accounted for the tax themselves.",
    apply: () => 0,
  }),
  effect("home_tax_rate", {
    step: "tax_rate",
    rule: "Use the tax rate of the company's home country.",
    reason: "With no verified address, the seller's own rate was used.",
    apply: (_, at) => at.company.home.taxRate,
  }),
  effect("local_levy", {
    step: "tax_rate",
    rule: "Add {points} to the value.",
    reason: "A local levy was folded into the tax rate.",
    choices: { points: [50, 100, 150, 200, 300] },
    apply: (rate, _, { points }) => rate + points,
  }),
  effect("tax_rounded_up", {
    step: "tax",
    rule: "Use taxable x tax rate / 10000, unrounded, then rounded away from zero to a multiple of {unit}.",
    reason: "Tax was rounded so that it could never be underpaid.",
    choices: { unit: [5, 10, 100] },
    apply: (_, at, { unit }) => shareUp(at.taxable, at.taxRate, 10_000 * unit) * unit,
  }),
  effect("tax_as_if_included", {
    step: "tax",
    rule: "Use round(taxable x tax rate / (10000 + tax rate)).",
    reason: "The formula for tax-inclusive prices was used on exclusive ones.",
    reserved: true,
    apply: (_, at) => share(at.taxable, at.taxRate, 10_000 + at.taxRate),
  }),
  effect("credit_pays_a_share", {
    step: "credit_applied",
    rule: "Lower the value to at most {percent}% of the net, or to 0 if the net is negative.",
    reason: "Goodwill credit was released a little at a time.",
    choices: { percent: [5, 10, 20] },
    movesMoney: true,
    apply: (applied, at, { percent }) => Math.min(applied, percentOf(Math.max(0, at.net), percent)),
  }),
  effect("credit_pays_usage_only", {
    step: "credit_applied",
    rule: "Lower the value to at most the usage charges, or to 0 if they are negative.",
    reason: "Credit grants applied only to metered lines.",
    movesMoney: true,
    reserved: true,
    apply: (applied, at) => Math.min(applied, Math.max(0, at.usageCharges)),
  }),
  effect("cash_rounding", {
    step: "total",
    rule: "Use round(the value / {unit}) x {unit}.",
    reason: "Totals were rounded to a convenient coin.",
    choices: { unit: [5, 10, 50, 100] },
    apply: (total, _, { unit }) => share(total, 1, unit) * unit,
  }),
  effect("total_truncated", {
    step: "total",
    rule: "Round the value toward zero to a multiple of {unit}.",
    reason: "The payment file had no room for small change.",
    choices: { unit: [100, 500] },
    apply: (total, _, { unit }) => downToMultiple(total, unit),
  }),
  effect("payment_surcharge", {
    step: "total",
    rule: "If the value is above 0, add round(the value x {points} / 10000).",
    reason: "The cost of collecting the payment was passed on.",
    choices: { points: [100, 150, 200, 250, 290] },
    apply: (total, _, { points }) => (total > 0 ? total + share(total, points, 10_000) : total),
  }),
  effect("withholding", {
    step: "total",
    rule: "Take off {percent}% of the net, whatever its sign.",
    reason: "The customer withheld tax at source, and was invoiced for the rest.",
    choices: { percent: [2, 4, 5, 10] },
    reserved: true,
    apply: (total, at, { percent }) => total - percentOf(at.net, percent),
  }),
  effect("small_total_carried", {
    step: "total",
    rule: "If the value is above 0 and below {amount}, use 0 and carry the value to the next invoice's total.",
    reason: "Small amounts waited until they were worth collecting.",
    choices: { amount: [5000, 7500, 10_000] },
    movesMoney: true,
    apply(total, at, { amount }) {
      if (total <= 0 || total >= amount) return total;
      at.carried += total;
      return 0;
    },
  }),
];
