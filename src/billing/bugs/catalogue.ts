import { halfAway, min, sum, towardZero } from "../../core/money.js";
import type { BillingPolicy } from "../billing-policy.js";
import { dayOf, utcDay } from "../oracle/calendar.js";
import { type Facts, WHOLE } from "../oracle/facts.js";
import type { Fraction, PricedLine } from "../oracle/money-steps.js";
import { type Bug, bug } from "./bug.js";

const always = () => true;
const countsDays = (policy: BillingPolicy) => policy.time_unit === "day";
const countsCalendarDays = (policy: BillingPolicy) => countsDays(policy) && policy.divisor === "actual";
const byDay = ({ policy }: Facts) => countsDays(policy);
const hasCoupon = ({ coupons }: Facts) => coupons.length > 0;
const isTaxed = ({ taxRate }: Facts) => taxRate > 0n;
const requests = ({ start, records }: Facts) => (start ? [start, ...records] : records);

const calendarBugs = [
  bug({
    name: "utc-date",
    rule: "R2",
    did: "used the UTC date",
    effect: "takes each change's date in UTC",
    canBite: ({ zone }) => zone !== "UTC",
    step: "changeDate",
    instead: () => utcDay,
  }),
  bug({
    name: "day-short",
    rule: "R3",
    did: "counted one remaining day too few",
    effect: "counts one remaining day too few for every change",
    isFaultUnder: countsDays,
    canBite: byDay,
    step: "remaining",
    instead: (right) => (moment, event, period, facts) => right(moment, event, period, facts) - (byDay(facts) ? 1 : 0),
  }),
  bug({
    name: "30-day-month",
    rule: "R4",
    did: "divided every month by 30",
    effect: "gives a period shorter than a year 30 `days` for each month, and lets no `remaining_days` exceed that",
    isFaultUnder: countsCalendarDays,
    canBite: (facts) => byDay(facts) && facts.intervalMonths < 12,
    step: "periodLength",
    instead: (right) => (bounds, facts) =>
      byDay(facts) && facts.intervalMonths < 12 ? 30 * facts.intervalMonths : right(bounds, facts),
  }),
  bug({
    name: "365-day-year",
    rule: "R4",
    did: "divided every year by 365",
    effect: "gives every annual period 365 `days`, and lets no `remaining_days` exceed that",
    isFaultUnder: countsDays,
    canBite: (facts) => byDay(facts) && facts.intervalMonths === 12,
    step: "periodLength",
    instead: (right) => (bounds, facts) => (byDay(facts) && facts.intervalMonths === 12 ? 365 : right(bounds, facts)),
  }),
  bug({
    name: "anchor-spill",
    rule: "R13",
    did: "let the anchor spill into the next month",
    effect: "keeps the anchor's day in every month, and lets one that does not exist spill over (31 April is 1 May)",
    canBite: ({ anchor }) => anchor.day >= 28,
    step: "billingDate",
    instead:
      () =>
      (months, { anchor }) =>
        dayOf(anchor.year, anchor.month + months, anchor.day),
  }),
];

const priceBugs = [
  bug({
    name: "one-seat",
    rule: "R7",
    did: "forgot the seat count",
    effect: "prices every state as one seat, also when deciding a change's kind",
    canBite: (facts) => requests(facts).some(({ seats = 1 }) => seats > 1),
    step: "billedSeats",
    instead: () => () => 1,
  }),
  bug({
    name: "tier-mode-swapped",
    rule: "R16",
    did: "confused graduated with volume pricing",
    effect: "prices graduated plans by volume and volume plans as graduated, also when deciding a change's kind",
    canBite: (facts) => requests(facts).some(({ plan }) => plan && plan.mode !== "flat"),
    step: "planPrice",
    instead: (right) => (plan, seats) =>
      right({ ...plan, mode: plan.mode === "volume" ? "graduated" : "volume" }, seats),
  }),
  bug({
    name: "credits-first-plan",
    rule: "R14",
    did: "credited the period's first plan after a later change",
    effect: "makes every credit line for the state that was in force when the period began, if any",
    canBite: ({ records }) => records.length > 1,
    step: "creditedState",
    instead: (right) => (states, facts) => states.opening ?? right(states, facts),
  }),
  bug({
    name: "truncates",
    rule: "R6",
    did: "cut off fractions instead of rounding",
    effect: "cuts off the fractions of `gross` and `discount` instead of rounding",
    isFaultUnder: (policy) => policy.line_rounding !== "toward_zero",
    canBite: always,
    step: "round",
    instead: () => (amount) => towardZero(amount.numerator, amount.denominator),
  }),
];

const couponBugs = [
  bug({
    name: "skips-coupons",
    rule: "R8",
    did: "skipped the coupons",
    effect: "applies no coupon",
    canBite: hasCoupon,
    step: "offeredCoupons",
    instead: () => () => [],
  }),
  bug({
    name: "adds-percentages",
    rule: "R8",
    did: "added percentages instead of compounding",
    effect: "adds coupon percentages instead of compounding them",
    canBite: ({ coupons }) => coupons.length > 1,
    step: "combinedRate",
    instead: () => (coupons) => ({ numerator: min(WHOLE, sum(coupons.map(({ rate }) => rate))), denominator: WHOLE }),
  }),
  bug({
    name: "discounts-charge-only",
    rule: "R8",
    did: "discounted only the charge",
    effect: "applies no coupon to credit lines",
    canBite: hasCoupon,
    step: "offeredCoupons",
    instead: (right) => (type, facts) => (type === "credit" ? [] : right(type, facts)),
  }),
  bug({
    name: "ignores-coupon-scope",
    rule: "R8",
    did: "disregarded a coupon's plan scope",
    effect: "applies coupons whatever plans they list",
    canBite: ({ coupons }) => coupons.some(({ plans }) => plans),
    step: "couponInScope",
    instead: () => always,
  }),
  bug({
    name: "honours-expired-coupon",
    rule: "R8",
    did: "honoured an expired coupon",
    effect: "applies coupons after their last valid date",
    canBite: ({ coupons }) => coupons.some(({ through }) => Number.isFinite(through)),
    step: "couponInDate",
    instead: () => (coupon, date) => coupon.from <= date,
  }),
];

const treatmentBugs = [
  bug({
    name: "ignores-downgrade-policy",
    rule: "R10",
    did: "disregarded the downgrade policy",
    effect:
      "credits at once a downgrade that should get no credit, and defers one that should be credited: that gets no lines and takes effect on the next billing date, unless a later change in the period supersedes it",
    canBite: always,
    step: "downgradeKind",
    instead: (right) => (facts) => (right(facts) === "downgrade" ? "deferred" : "downgrade"),
  }),
  bug({
    name: "bills-same-value",
    rule: "R11",
    did: "billed a change of equal value",
    effect: "bills a same-value change as an upgrade",
    canBite: always,
    step: "isSameValue",
    instead: () => () => false,
  }),
  bug({
    name: "bills-trial",
    rule: "R12",
    did: "billed during a trial",
    effect: "treats changes as if there were no trial",
    canBite: ({ trialLastDay }) => Number.isFinite(trialLastDay),
    step: "inTrial",
    instead: () => () => false,
  }),
  bug({
    name: "acts-on-voided",
    rule: "R18",
    did: "acted on a voided record",
    effect: "treats voided records as if they were not voided",
    canBite: ({ records }) => records.some(({ voided }) => voided),
    step: "isChange",
    instead: () => always,
  }),
];

const plus = (a: Fraction, b: Fraction, sign = 1n): Fraction => ({
  numerator: a.numerator * b.denominator + sign * b.numerator * a.denominator,
  denominator: a.denominator * b.denominator,
});

const mergeLines = (credit: PricedLine, charge: PricedLine): PricedLine => ({
  ...charge,
  exactGross: plus(charge.exactGross, credit.exactGross, -1n),
  exactDiscount: plus(charge.exactDiscount, credit.exactDiscount, -1n),
  gross: credit.gross + charge.gross,
  discount: credit.discount + charge.discount,
  tax: credit.tax + charge.tax,
});

function netRoundedOnce(lines: readonly PricedLine[], { taxRate }: Facts): bigint {
  const { numerator, denominator } = lines.reduce(
    (net, line) => plus(net, plus(line.exactGross, line.exactDiscount, -1n), line.type === "credit" ? -1n : 1n),
    { numerator: 0n, denominator: 1n },
  );
  return halfAway(numerator * (WHOLE + taxRate), denominator * WHOLE);
}

const invoiceBugs = [
  bug({
    name: "omits-credit",
    rule: "R7",
    did: "omitted the credit",
    effect: "leaves out every credit line",
    canBite: always,
    step: "getsCredit",
    instead: () => () => false,
  }),
  bug({
    name: "merges-lines",
    rule: "R15",
    did: "merged a credit with its charge",
    effect: "adds each credit line and its charge line into one charge line",
    canBite: always,
    step: "arrange",
    instead: () => (credit, charge) => [mergeLines(credit, charge)],
  }),
  bug({
    name: "charge-first",
    rule: "R15",
    did: "put lines out of order",
    effect: "puts each charge line before its credit line",
    canBite: always,
    step: "arrange",
    instead: (right) => (credit, charge) => right(credit, charge).toReversed(),
  }),
  bug({
    name: "net-apart",
    rule: "R9",
    did: "computed the net apart from the lines",
    effect: "works out `net` from each line's `gross` and `discount` before rounding, adds tax, and rounds only that",
    canBite: always,
    step: "net",
    instead: () => netRoundedOnce,
  }),
];

const taxBugs = [
  bug({
    name: "tax-ties-away",
    rule: "R17",
    did: "rounded tax ties away from zero",
    effect: "rounds tax to the nearest minor unit, with halves away from zero",
    isFaultUnder: (policy) => policy.tax_rounding !== "half_away",
    canBite: isTaxed,
    step: "tax",
    instead: () => (base, facts) => halfAway(base * facts.taxRate, WHOLE),
  }),
  bug({
    name: "tax-before-discount",
    rule: "R17",
    did: "taxed the amount before discount",
    effect: "taxes `gross` without the discount",
    canBite: (facts) => isTaxed(facts) && hasCoupon(facts),
    step: "taxBase",
    instead: () => (gross) => gross,
  }),
  bug({
    name: "tax-per-invoice",
    rule: "R17",
    did: "taxed the invoice once instead of each line",
    effect: "taxes the invoice's sum once, and alters the last line's `tax` to make the lines add up to that",
    canBite: isTaxed,
    step: "settleTax",
    instead: () => (lines, taxOn) => {
      const difference = taxOn(lines) - sum(lines.map(({ tax }) => tax));
      return lines.map((line, index) => (index === lines.length - 1 ? { ...line, tax: line.tax + difference } : line));
    },
  }),
];

export const BUGS: readonly Bug[] = [calendarBugs, priceBugs, couponBugs, treatmentBugs, invoiceBugs, taxBugs].flat();
