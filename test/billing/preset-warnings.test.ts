import { expect, test } from "vitest";
import { PRESETS } from "../../src/billing/billing-policy.js";
import { calculate } from "../../src/billing/calc/calculate.js";
import { jsonLines, runCli } from "../support/cli.js";

const plans = (interval = "month", price = "20.00") => [
  { id: "a", interval, price: "50.00" },
  { id: "b", interval, price },
];
const changeOn = (date: string, rest = {}) => ({ id: date, at: `${date}T12:00:00Z`, plan: "b", ...rest });
const scenario = (policy: unknown, rest = {}) => ({
  currency: "USD",
  timezone: "UTC",
  anchor: "2023-04-01",
  plans: plans(),
  start: { plan: "a" },
  changes: [changeOn("2023-04-16")],
  policy,
  ...rest,
});
const warningsOf = (policy: unknown, rest = {}) => calculate(scenario(policy, rest)).warnings;

/** Lago's guide bills 41.67 for the 25 days after this trial. */
const LAGO_TRIAL = scenario("lago", {
  start: null,
  trial_last_day: "2023-04-05",
  changes: [changeOn("2023-04-01", { plan: "a" })],
});

test("calc warns on standard error, with the line, and in that row's result, and still succeeds", async () => {
  const input = [scenario("killbill"), LAGO_TRIAL].map((row) => JSON.stringify(row)).join("\n");
  const { code, stdout, stderr } = await runCli(["calc", "proration-bench", "-"], { input });
  const [covered, trial] = jsonLines(stdout);
  const warning = "preset lago: not shown to match its vendor with a trial";
  expect(covered).not.toHaveProperty("warnings");
  expect(trial).toMatchObject({ net: "0.00", warnings: [warning] });
  expect(stderr).toMatch(new RegExp(`^warning: .*line 2: ${warning}\n$`));
  expect(code).toBe(0);
});

const TIERS = { tier_mode: "volume", tiers: [{ up_to: null, price: "5" }] };

test.each([
  ["a trial", { trial_last_day: "2023-04-05" }],
  ["a coupon", { coupons: [{ id: "TEN", percent_off: "10" }], plans: plans("month", "90") }],
  ["tiered prices", { plans: [{ id: "a", interval: "month", ...TIERS }, plans()[1]] }],
  ["a change to the same price", { plans: plans("month", "50.00") }],
  ["a credit balance", { statement: { periods: 2, opening_balance: "5" } }],
])("no preset is shown to cover %s, and without one nothing warns", (feature, rest) => {
  for (const preset of Object.keys(PRESETS)) expect(warningsOf(preset, rest)?.[0], preset).toContain(feature);
  expect(warningsOf(undefined, rest)).toBeUndefined();
  expect(warningsOf({ divisor: "30_360" }, rest)).toBeUndefined();
});

test("a trial that ended before the period, and a voided record, are no cause", () => {
  const changes = [changeOn("2023-04-16"), changeOn("2023-04-20", { voided: true })];
  expect(warningsOf("killbill", { trial_last_day: "2023-03-31", changes })).toBeUndefined();
});

test("a preset warns however it is written, and of an option that is changed", () => {
  for (const policy of [" KillBill ", { preset: "killbill" }, { preset: "killbill", divisor: "actual" }]) {
    expect(warningsOf(policy)).toBeUndefined();
    expect(warningsOf(policy, { tax_percent: "5" })).toEqual([expect.stringMatching(/^preset killbill: .* tax$/)]);
  }
  expect(warningsOf({ preset: "killbill", month_end: "stick" })).toEqual([expect.stringContaining("month_end stick")]);
});

test.each([
  ["killbill", "only the day of the month", { plans: plans("year"), changes: [changeOn("2023-09-16")] }],
  ["killbill", "nine places", { plans: plans("month", "90000000.00"), changes: [changeOn("2023-04-21")] }],
  ["killbill", "one UTC offset", { timezone: "Europe/Berlin", changes: [changeOn("c", { at: "2023-04-15T22:30Z" })] }],
  ["killbill", "a late billing day", { anchor: "2023-01-30", changes: [changeOn("2023-05-28")] }],
  ["killbill", "a billing day that a month lacks", { anchor: "2023-01-31" }],
  ["killbill", "several changes", { changes: [changeOn("2023-04-16"), changeOn("2023-04-20", { plan: "a" })] }],
  ["killbill", "a deferred downgrade", { downgrades: "defer" }],
  ["killbill-fixed-30", "30 days on a longer plan", { plans: plans("quarter") }],
  ["killbill-fixed-30", "the 31st", { changes: [changeOn("2023-05-31")] }],
  ["stripe", "a time zone", { timezone: "America/Chicago" }],
  ["stripe", "several seats", { start: { plan: "a", seats: 3 } }],
  ["lago", "a deferred downgrade", {}],
  ["zuora", "a credited downgrade", {}],
])("%s warns of %s", (preset, cause, rest) => {
  expect(warningsOf(preset, rest)).toEqual([expect.stringContaining(cause)]);
});
