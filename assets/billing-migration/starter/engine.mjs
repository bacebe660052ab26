/** Bills an account as POLICY.md documents it. Money is in whole minor units, and a day is a count of days. */
import { readFileSync } from "node:fs";

const CATALOGUE = JSON.parse(readFileSync("/srv/billing/catalogue.json", "utf8"));
const PLANS = new Map(CATALOGUE.plans.map((plan) => [plan.id, plan]));
const COUPONS = new Map(CATALOGUE.coupons.map((coupon) => [coupon.code, coupon]));
const COUNTRIES = new Map(CATALOGUE.countries.map((country) => [country.code, country]));

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** Rounds halves away from zero. */
const divide = (numerator, denominator) =>
  Math.sign(numerator) * Math.floor((2 * Math.abs(numerator) + denominator) / (2 * denominator));

function monthsLater(date, months) {
  const [year, month, day] = date.split("-").map(Number);
  const lastDay = Date.UTC(year, month + months, 0);
  return Math.min(Date.UTC(year, month - 1 + months, day), lastDay) / DAY_MS;
}

function stateAfter(state, event) {
  if (event.type === "plan") return { ...state, plan: event.plan };
  if (event.type === "seats") return { ...state, seats: event.seats };
  return { ...state, active: event.type === "resume" };
}

function periodsOf(account) {
  let state = { plan: account.plan, seats: account.seats, active: true };
  const redeemed = [];
  return account.usage.map((usage, index) => {
    const start = monthsLater(account.start, index);
    const end = monthsLater(account.start, index + 1);
    const period = { number: index + 1, start, end, days: end - start, opening: state, usage, changes: [] };
    let creditGranted = 0;
    for (const event of account.events) {
      const day = Math.floor((Date.parse(event.at) + account.utc_offset * HOUR_MS) / DAY_MS);
      if (day < start || day >= end) continue;
      if (event.type === "coupon") redeemed.push({ coupon: COUPONS.get(event.code), number: period.number });
      else if (event.type === "credit") creditGranted += event.amount;
      else {
        const before = state;
        state = stateAfter(before, event);
        period.changes.push({ event, day, before, after: state });
      }
    }
    return { ...period, closing: state, redeemed: [...redeemed], creditGranted };
  });
}

function rate({ currency }, state) {
  if (!state.active) return 0;
  const plan = PLANS.get(state.plan);
  return plan.base_fee[currency] + plan.seat_price[currency] * Math.max(0, state.seats - plan.included_seats);
}

function proration(account, period, change) {
  const remainingDays = period.end - change.day;
  const credit = divide(rate(account, change.before) * remainingDays, period.days);
  const charge = divide(rate(account, change.after) * remainingDays, period.days);
  return charge - credit;
}

function usageCharge({ currency }, period, meter) {
  const allowance = PLANS.get(period.closing.plan).allowance[meter.id];
  const overage = Math.max(0, period.usage[meter.id] - allowance);
  let hundredths = 0;
  let priced = 0;
  for (const tier of meter.tiers) {
    const reached = Math.min(overage, tier.up_to ?? overage);
    hundredths += (reached - priced) * tier.per_100[currency];
    priced = reached;
  }
  return divide(hundredths, 100);
}

function discount(period, subtotal) {
  const running = period.redeemed.filter(({ coupon, number }) => period.number < number + coupon.periods);
  const discountable = Math.max(0, subtotal);
  let left = discountable;
  for (const { coupon } of running) left -= divide(left * (coupon.percent_off ?? 0), 100);
  for (const { coupon } of running) left = Math.max(0, left - (coupon.amount_off ?? 0));
  return discountable - left;
}

/** The total of each invoice. */
export function bill(account) {
  let balance = 0;
  return periodsOf(account).map((period) => {
    const subscription = rate(account, period.opening);
    let subtotal = subscription;
    if (period.number === 1) subtotal -= divide(subscription * account.trial_days, period.days);
    for (const change of period.changes) subtotal += proration(account, period, change);
    for (const meter of CATALOGUE.meters) subtotal += usageCharge(account, period, meter);
    const net = subtotal - discount(period, subtotal);
    const tax = divide(net * COUNTRIES.get(account.country).tax_basis_points, 10000);
    balance += period.creditGranted;
    const creditApplied = Math.min(balance, Math.max(0, net + tax));
    balance -= creditApplied;
    return net + tax - creditApplied;
  });
}

export function solve(_accountId, accountDir) {
  const account = JSON.parse(readFileSync(`${accountDir}/account.json`, "utf8"));
  return Object.fromEntries(bill(account).map((total, index) => [index + 1, total]));
}
