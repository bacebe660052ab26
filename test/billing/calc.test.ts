import { expect, test } from "vitest";
import { calculate } from "../../src/billing/calc/calculate.js";

const SCENARIO = {
  currency: "USD",
  timezone: "America/Chicago",
  anchor: "2024-01-01",
  tax_percent: "25",
  plans: [
    { id: "team", interval: "month", price: "10.00" },
    { id: "scale", interval: "month", price: "15.00" },
    { id: "yearly", interval: "year", price: "100.00" },
  ],
  start: { plan: "team" },
  changes: [{ id: "c1", at: "2024-03-13T01:30:00+02:00", plan: "scale" }],
};
const [CHANGE] = SCENARIO.changes;
const withChange = (fields: object) => ({ changes: [{ ...CHANGE, ...fields }] });
const thenChange = (fields: object) => ({ changes: [CHANGE, { ...CHANGE, id: "c2", ...fields }] });

test("a scenario gives its invoice", () => {
  expect(calculate(SCENARIO)).toEqual({
    decision: "invoice",
    period: { start: "2024-03-01", end: "2024-04-01", days: 31 },
    changes: [{ id: "c1", date: "2024-03-12", remaining_days: 20, kind: "upgrade" }],
    lines: [
      { change: "c1", type: "credit", gross: "-6.45", discount: "0.00", tax: "-1.61", total: "-8.06" },
      { change: "c1", type: "charge", gross: "9.68", discount: "0.00", tax: "2.42", total: "12.10" },
    ],
    net: "4.04",
    reason_codes: ["UPGRADE", "TAX_APPLIED"],
  });
});

test.each([
  { currency: "usd", timezone: "america/chicago", downgrades: "Defer" },
  { anchor: "Jan 1, 2024", tax_percent: 25, coupons: null, start: { plan: "team", seats: "1" } },
  { plans: SCENARIO.plans.map((plan) => ({ ...plan, price: `${plan.price}00` })) },
  withChange({ at: "2024-03-12 23:30 UTC" }),
  withChange({ at: "2024-03-12t23:30:00.250z" }),
  withChange({ at: "13 March 2024 1:30:00 +0200" }),
])("%j reads like the clean scenario", (typed) => {
  expect(calculate({ ...SCENARIO, ...typed })).toEqual(calculate(SCENARIO));
});

test.each([
  [{ currency: "USX" }, 'currency: "USX" is not an ISO 4217 currency'],
  [{ timezone: "Chicago" }, 'timezone: "Chicago" is not an IANA time zone'],
  [{ anchor: "01/02/2024" }, 'anchor: "01/02/2024" could be 2024-01-02 or 2024-02-01'],
  [{ anchor: "2024-06-01" }, "changes[0].at: falls on 2024-03-12 in America/Chicago, before the anchor"],
  [{ tax: "25" }, 'Unrecognized key: "tax"'],
  [{ tax_percent: "250" }, "tax_percent: must be from 0 to 100"],
  [
    { plans: [{ id: "team", interval: "month", price: "10.005" }] },
    "plans[0].price: 10.005 has more decimals than the 2 of USD",
  ],
  [
    { plans: [{ id: "team", interval: "month", tier_mode: "volume", tiers: [{ up_to: 5, price: "1" }] }] },
    "plans[0].tiers: up_to must",
  ],
  [{ coupons: [{ id: "X" }] }, "coupons[0]: needs either percent_off or amount_off"],
  [{ coupons: [{ id: "X", percent_off: "5", plans: ["tem"] }] }, 'coupons[0].plans: there is no plan "tem"'],
  [{ anchor_time: "10:00:00" }, "anchor_time: applies only where"],
  [{ policy: "paypal" }, "policy.preset:"],
  [withChange({ at: "2024-03-13T01:30:00" }), "has no UTC offset"],
  [withChange({ at: "2024-02-30T01:30:00Z" }), "is not a date"],
  [withChange({ plan: "yearly" }), "changes[0].plan: the rules do not cover a move from a month plan to a year plan"],
  [withChange({ seats: 0 }), "changes[0].seats:"],
  [withChange({ voided: true }), "changes: every record is voided"],
  [thenChange({ id: "c1" }), 'changes[1].id: "c1" is used twice'],
  [
    thenChange({ at: "2024-04-02T12:00:00Z" }),
    "changes[1].at: falls on 2024-04-02 in America/Chicago, outside 2024-03-01 to 2024-04-01",
  ],
  [
    thenChange({ at: "2024-03-02T12:00:00Z", plan: null, cancel: true }),
    "changes[1]: no change may follow a cancellation",
  ],
])("%j is refused with the field and the cause", (fault, message) => {
  expect(() => calculate({ ...SCENARIO, ...fault })).toThrow(message);
});
