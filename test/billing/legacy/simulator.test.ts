import fc from "fast-check";
import { expect, test } from "vitest";
import type { Account } from "../../../src/billing/legacy/accounts/account.js";
import { timelineOf } from "../../../src/billing/legacy/accounts/timeline.js";
import { share, shareDown, shareUp } from "../../../src/billing/legacy/arithmetic.js";
import { dayOf, isoDate, monthsLater } from "../../../src/billing/legacy/calendar.js";
import type { Company } from "../../../src/billing/legacy/company.js";
import { EFFECTS } from "../../../src/billing/legacy/effects/index.js";
import { FACTS } from "../../../src/billing/legacy/facts.js";
import { bill } from "../../../src/billing/legacy/simulator.js";
import { awayFromZero, halfAway, towardZero } from "../../../src/core/money.js";

const usd = (amount: number) => ({ USD: amount });
const country = { code: "US", currency: "USD", taxRate: 1000, utcOffset: -6 };
const plan = (id: string, rank: number, fee: number) => ({
  id,
  rank,
  baseFee: usd(fee),
  seatPrice: usd(1000),
  includedSeats: 2,
  allowances: [1000, 500],
});
const [small, large] = [plan("small", 0, 3000), plan("large", 1, 9000)];
const tiers = [
  { upTo: 200, per100: usd(500) },
  { upTo: null, per100: usd(300) },
];
const coupon = { code: "TEN", percentOff: 10, amountOff: 0, periods: 1 };
const company: Company = {
  name: "Example",
  home: country,
  countries: [country],
  industries: ["retail"],
  plans: [small, large],
  meters: [0, 1].map((index) => ({ id: `meter${index}`, index, tiers })),
  coupons: [coupon],
  opened: dayOf("2021-01-01"),
};

/** April has 30 days. The rate is 6,000, and 12,000 for the last 10 days and all of May, which has 300 units of overage. */
const account: Account = {
  profile: {
    country,
    segment: "smb",
    channel: "direct",
    paymentMethod: "card",
    contract: "monthly",
    industry: "retail",
  },
  start: dayOf("2021-04-01"),
  trialDays: 0,
  plan: small,
  seats: 5,
  events: [
    { period: 0, day: 20, hour: 20, action: { type: "plan", plan: large } },
    { period: 1, day: 3, hour: 9, action: { type: "coupon", coupon } },
    { period: 1, day: 4, hour: 9, action: { type: "credit", amount: 1000 } },
  ],
  usage: [
    [900, 0],
    [1300, 0],
  ],
  related: [],
};

const behaviour = (name: string, parameters = {}, tests = []) => ({
  number: 0,
  effect: EFFECTS.find((each) => each.name === name),
  parameters,
  tests,
});
const totalsWith = (...behaviours) => bill(timelineOf(company, account), behaviours);

test("the documented policy prorates, prices tiers, discounts, taxes and then applies credit", () => {
  // (6,000 - 2,000 + 4,000) x 1.1, and (12,000 + 1,000 + 300) x 0.9 x 1.1 - 1,000.
  expect(totalsWith()).toEqual([8800, 12_167]);
});

test.each([
  { why: "20:00 at UTC-6 is the next day in UTC", name: "utc_date", want: [8580, 12_167] },
  { why: "the unused 2,000 is kept", name: "no_credit", want: [11_000, 12_167] },
  { why: "the 2,000 comes off May's subtotal", name: "credit_held_over", want: [11_000, 10_187] },
  { why: "all 300 units cost 3 each", name: "volume_tiers", want: [8800, 11_771] },
  {
    why: "April's spare 100 units are free in May",
    name: "allowance_rollover",
    parameters: { percent: 100 },
    want: [8800, 11_870],
  },
  { why: "tax is 1,330, not 1,197", name: "tax_before_discount", want: [8800, 12_300] },
  {
    why: "May's 400 more units cost 50 a hundred beyond the first 250, and April has no previous period",
    name: "usage_formula_on_total",
    parameters: { figure: "first_meter", view: "current", less: "previous", shape: "above", threshold: 250, rate: 50 },
    want: [8800, 12_242],
  },
])("$name: $why", ({ name, parameters, want }) => {
  expect(totalsWith(behaviour(name, parameters))).toEqual(want);
});

test("a behaviour acts only where every test holds", () => {
  const on = (name: string, label: string) => ({
    fact: FACTS.find((fact) => fact.name === name),
    is: "one_of",
    value: [label],
  });
  const exempt = (...tests) => totalsWith(behaviour("tax_exempt", {}, tests));
  expect(exempt(on("segment", "smb"), on("upgraded_before", "yes"))).toEqual([8800, 10_970]);
  expect(exempt(on("segment", "strategic"), on("upgraded_before", "yes"))).toEqual(totalsWith());
});

test("rounding on numbers equals rounding on bigint, and refuses what it could not do exactly", () => {
  const roundings = [
    [share, halfAway],
    [shareDown, towardZero],
    [shareUp, awayFromZero],
  ] as const;
  const operands = [fc.integer(), fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: 1, max: 20_000 })] as const;
  const agrees = (value: number, numerator: number, denominator: number) =>
    roundings.every(
      ([fast, exact]) =>
        fast(value, numerator, denominator) === Number(exact(BigInt(value * numerator), BigInt(denominator))),
    );
  fc.assert(fc.property(...operands, agrees), { seed: 1, numRuns: 2000, examples: [[-5, 1, 2]] });
  expect(() => share(2 ** 50, 100, 3)).toThrow("not a safe integer");
  expect(() => share(0.3, 1, 3)).toThrow("not a safe integer");
});

test("a period that starts on the 31st falls back in short months, and returns", () => {
  const starts = [1, 2, 13].map((months) => isoDate(monthsLater(dayOf("2023-01-31"), months)));
  expect(starts).toEqual(["2023-02-28", "2023-03-31", "2024-02-29"]);
});
