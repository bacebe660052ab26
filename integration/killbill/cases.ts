/** Seeded scenarios that Kill Bill's invoice generator can be given, and the same in its own terms. */
import { dayOf, formatDay, localInstant, monthLength } from "../../src/billing/oracle/calendar.js";
import { formatDecimal } from "../../src/core/money.js";
import type { Random } from "../../src/core/random.js";

const DECIMALS = { USD: 2, EUR: 2, JPY: 0, KWD: 3 };
const ZONES = ["UTC", "America/Chicago", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney"];
const INTERVALS = {
  month: { months: 1, period: "MONTHLY" },
  quarter: { months: 3, period: "QUARTERLY" },
  year: { months: 12, period: "ANNUAL" },
};
const FIXED_DAYS = { killbill: 0, "killbill-fixed-30": 30 };
const PLANS = ["a", "b", "c"];
const DAY = 86_400;

export const KILL_BILL_PRESETS = Object.keys(FIXED_DAYS);

const timestamp = (instant: number) => new Date(1000 * instant).toISOString().replace(".000", "");

/** The first of these, most often. */
const mostly = <T>(random: Random, share: number, [usual, ...others]: T[]): T =>
  random.chance(share) ? usual : random.pick(others);

function drawCalendar(random: Random, months: number, timezone: string) {
  const [year, month] = [random.int(2019, 2023), random.int(1, 12)];
  const day = random.int(random.chance(0.1) ? 28 : 1, monthLength(year, month));
  const billingDate = (periods: number) => {
    const later = month + periods * months;
    return Math.min(dayOf(year, later, day), dayOf(year, later + 1, 0));
  };
  const number = random.int(0, 6);
  const [start, end] = [billingDate(number), billingDate(number + 1)];
  const [first, last] = [localInstant(timezone, start, 0), localInstant(timezone, end, 0) - 1];
  const spans: [number, number][] = [
    [first, last],
    [first, first + DAY],
    [last - 3 * DAY, last],
  ];
  return {
    anchor: formatDay(billingDate(0)),
    billingDay: day,
    // At noon, so that these two fall on their dates in summer and in winter.
    created: timestamp(localInstant(timezone, billingDate(0), DAY / 2)),
    renewed: timestamp(localInstant(timezone, start, DAY / 2)),
    drawInstant: () => random.int(...mostly(random, 0.8, spans)),
  };
}

function drawChanges(random: Random, starts: boolean, drawInstant: () => number) {
  const instants = Array.from({ length: mostly(random, 0.7, [1, 2, 3]) }, drawInstant).sort((a, b) => a - b);
  return instants.map((instant, index) => {
    const record = { id: `c${index + 1}`, at: timestamp(instant) };
    const [plan, seats] = [random.pick(PLANS.slice(1)), random.int(1, 40)];
    if (starts && index === 0) return { ...record, plan, seats };
    if (index === instants.length - 1 && random.chance(0.15)) return { ...record, cancel: true };
    return { ...record, ...random.pick([{ plan }, { seats }, { plan, seats }]) };
  });
}

export function drawCase(random: Random, preset: string) {
  const currency = random.pick(Object.keys(DECIMALS));
  const timezone = random.pick(ZONES);
  const interval = mostly(random, 0.7, Object.keys(INTERVALS));
  const { months, period } = INTERVALS[interval];
  const { anchor, billingDay, created, renewed, drawInstant } = drawCalendar(random, months, timezone);
  // Prices from nothing to millions, where nine places of a share are too few.
  const drawPrice = () => formatDecimal(BigInt(random.int(0, 10 ** random.int(1, 8))), DECIMALS[currency]);
  const plans = PLANS.map((id) => ({ id, interval, price: drawPrice() }));
  const start = random.chance(0.15) ? null : { plan: "a", seats: random.int(1, 40) };
  const changes = drawChanges(random, start === null, drawInstant);

  let state = start;
  const event = (at: string, invoicedAt: string, isChange: boolean) => {
    const price = plans.find(({ id }) => id === state?.plan)?.price;
    return { at, invoicedAt, isChange, plan: state?.plan, seats: state?.seats, price };
  };
  // Every period since the anchor is invoiced before the first change.
  const events = start ? [event(created, renewed, false)] : [];
  for (const { id: _, at, cancel, ...change } of changes) {
    state = cancel ? null : { ...state, ...change };
    events.push(event(at, at, true));
  }
  return {
    scenario: { currency, timezone, anchor, plans, start, changes, policy: preset },
    subscription: { currency, zone: timezone, created, billingDay, period, fixedDays: FIXED_DAYS[preset], events },
  };
}
