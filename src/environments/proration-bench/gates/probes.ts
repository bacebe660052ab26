import { type BillingPolicy, DEFAULT_POLICY, POLICY_OPTIONS } from "../../../billing/billing-policy.js";
import { drawScenario } from "../../../billing/draw/scenario.js";
import { formatTimestamp } from "../../../billing/draw/times.js";
import {
  dayOf,
  formatDay,
  localInstant,
  monthLength,
  offsetAt,
  SECONDS_PER_DAY,
} from "../../../billing/oracle/calendar.js";
import { TASK_ZONES } from "../../../billing/rulebook/zones.js";
import type { Scenario } from "../../../billing/scenario.js";
import { formatDecimal, Random } from "../../../kit/index.js";
import { cycleOf } from "../tasks/families.js";
import { drawBillingPolicy, drawOutline } from "../tasks/outline.js";

/** Drawn as for tasks, but with none passed over for missing its level. */
export function* randomScenarios(count: number, policies: boolean): Generator<Scenario> {
  const random = new Random("agreement", String(policies));
  for (let drawn = 0; drawn < count; drawn++) {
    const policy = policies ? drawBillingPolicy(random, "test") : undefined;
    yield drawScenario(random, drawOutline(random, random.pick(cycleOf(policies)), policy, []));
  }
}

function upgradeAt(instant: number, options: Partial<BillingPolicy>, rest: Partial<Scenario>): Scenario {
  return {
    currency: "USD",
    timezone: "UTC",
    anchor: "2020-01-01",
    tax_percent: "10",
    downgrades: "credit",
    plans: [
      { id: "low", interval: "month", price: "10.01" },
      { id: "high", interval: "month", price: "29.99" },
    ],
    start: { plan: "low", seats: 1 },
    changes: [{ id: "c1", at: formatTimestamp(instant, 0), plan: "high" }],
    policy: { ...DEFAULT_POLICY, ...options },
    ...rest,
  };
}

const daysOf = (year: number): number[] =>
  Array.from({ length: dayOf(year + 1, 1, 1) - dayOf(year, 1, 1) }, (_, index) => dayOf(year, 1, 1) + index);

/** One second either side of midnight around each move of the clocks, and periods that begin in the moved hours. */
function* clockProbes(): Generator<Scenario> {
  for (const timezone of TASK_ZONES) {
    const offsetOn = (day: number) => offsetAt(timezone, day * SECONDS_PER_DAY);
    const days = [2021, 2024]
      .flatMap(daysOf)
      .filter((day) => day % 100 === 0 || offsetOn(day - 2) !== offsetOn(day + 2));
    for (const day of days) {
      const midnight = localInstant(timezone, day, 0);
      for (const instant of [midnight - 1, midnight]) yield upgradeAt(instant, {}, { timezone });
      for (const anchor_time of ["01:30:00", "02:30:00", "03:30:00"]) {
        const anchor = `2020-01${formatDay(day).slice(7)}`;
        yield upgradeAt(midnight + 9000, { time_unit: "second" }, { timezone, anchor, anchor_time });
      }
    }
  }
}

/** The days around every month's end, for each late anchor and each way of counting. */
function* monthEndProbes(): Generator<Scenario> {
  const anchors = ["2020-01-28", "2020-01-29", "2020-01-30", "2020-01-31", "2020-02-29", "2020-04-30", "2021-02-28"];
  const months = [2023, 2024].flatMap((year) => [1, 2, 3, 4, 12].map((month) => [year, month] as const));
  const days = months.flatMap(([year, month]) =>
    [-2, -1, 0, 1].map((step) => dayOf(year, month, monthLength(year, month)) + step),
  );
  for (const [index, day] of days.entries()) {
    const change_day = index % 3 === 0 ? "old" : "new";
    for (const anchor of anchors) {
      for (const month_end of POLICY_OPTIONS.month_end) {
        for (const divisor of POLICY_OPTIONS.divisor) {
          yield upgradeAt(day * SECONDS_PER_DAY, { month_end, divisor, change_day }, { anchor });
        }
      }
    }
  }
}

/** Half of April at tiny prices puts gross, discount and tax on exact halves, and on zero. */
function* roundingProbes(): Generator<Scenario> {
  const halfway = dayOf(2023, 4, 16) * SECONDS_PER_DAY;
  for (const [currency, decimals] of Object.entries({ JPY: 0, USD: 2, KWD: 3 })) {
    for (let price = 0n; price < 24n; price++) {
      const plan = (id: string, units: bigint) => ({
        id,
        interval: "month" as const,
        price: formatDecimal(units, decimals),
      });
      const plans = [plan("low", price), plan("high", price + 21n)];
      const coupons = [{ id: "HALF", percent_off: "50" }];
      for (const line_rounding of POLICY_OPTIONS.line_rounding) {
        for (const tax_rounding of POLICY_OPTIONS.tax_rounding) {
          yield upgradeAt(halfway, { line_rounding, tax_rounding }, { currency, plans, coupons, tax_percent: "25" });
        }
      }
    }
  }
}

export function* boundaryProbes(): Generator<Scenario> {
  yield* clockProbes();
  yield* monthEndProbes();
  yield* roundingProbes();
}
