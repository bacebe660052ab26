import { required } from "../../core/errors.js";
import { sum } from "../../core/money.js";
import type { Kind } from "../bill.js";
import { civil, type Day, dayOf, type Instant, localDay, localInstant, monthLength } from "./calendar.js";
import type { BillingCalendar, Facts, PlanFacts, RecordFacts, State } from "./facts.js";

export interface Bounds {
  readonly start: Day;
  readonly end: Day;
}

export interface Period extends Bounds {
  /** In days or seconds, as the policy counts time. */
  readonly length: number;
}

export interface Moment {
  readonly at: Instant;
  readonly date: Day;
}

const boundary = (day: Day, facts: BillingCalendar): Instant => localInstant(facts.zone, day, facts.anchorSecond);

function days360(from: Day, to: Day): number {
  const [first, last] = [civil(from), civil(to)];
  const months = 12 * (last.year - first.year) + last.month - first.month;
  return 30 * months + Math.min(last.day, 30) - Math.min(first.day, 30);
}

/** The rules that decide when each change falls and how it is treated, one step each. */
export const scheduleSteps = {
  /** R1 */
  isOnOrAfter: (moment: Moment, billingDate: Day, facts: BillingCalendar): boolean =>
    facts.policy.time_unit === "day" ? moment.date >= billingDate : moment.at >= boundary(billingDate, facts),

  /** R2 */
  changeDate: (at: Instant, facts: Facts): Day => localDay(facts.zone, at),

  /** R3 */
  remaining(moment: Moment, event: "start" | "change" | "cancellation", period: Period, facts: Facts): number {
    const { time_unit, change_day, divisor } = facts.policy;
    if (time_unit === "second") return boundary(period.end, facts) - moment.at;
    const dayIsUsed = change_day === "old" ? event !== "start" : change_day !== "new" && event === "cancellation";
    const first = moment.date + (dayIsUsed ? 1 : 0);
    return Math.min(period.length, divisor === "30_360" ? days360(first, period.end) : period.end - first);
  },

  /** R4 */
  periodLength({ start, end }: Bounds, facts: Facts): number {
    if (facts.policy.time_unit === "second") return boundary(end, facts) - boundary(start, facts);
    return facts.policy.divisor === "actual" ? end - start : 30 * facts.intervalMonths;
  },

  /** R7 */
  billedSeats: (state: State): number => state.seats,

  /** R10 */
  downgradeKind({ policy, downgrades }: Facts): Kind {
    const timing = policy.downgrade_timing === "account" ? downgrades : policy.downgrade_timing;
    return ({ credit: "downgrade", defer: "deferred", no_credit: "uncredited" } as const)[timing];
  },

  /** R11 */
  isSameValue: (oldPrice: bigint, newPrice: bigint): boolean => oldPrice === newPrice,

  /** R12 */
  inTrial: (date: Day, facts: Facts): boolean => date <= facts.trialLastDay,

  /** R13 */
  billingDate(monthsAfterAnchor: number, { anchor, policy }: BillingCalendar): Day {
    const month = anchor.month + monthsAfterAnchor;
    const lastDay = dayOf(anchor.year, month + 1, 0);
    if (policy.month_end === "stick" && anchor.day === monthLength(anchor.year, anchor.month)) return lastDay;
    return Math.min(dayOf(anchor.year, month, anchor.day), policy.month_end === "roll_over" ? lastDay + 1 : lastDay);
  },

  /** R14 */
  inTimeOrder: (records: readonly RecordFacts[]): RecordFacts[] => records.toSorted((a, b) => a.at - b.at),

  /** R16 */
  planPrice({ mode, tiers }: PlanFacts, seats: number): bigint {
    if (mode !== "graduated") {
      const tier = tiers.find(({ upTo }) => seats <= upTo);
      return required(tier, "last tier").price * BigInt(seats);
    }
    return sum(
      tiers.map(({ upTo, price }, index) => {
        const seatsInTier = Math.min(seats, upTo) - (tiers[index - 1]?.upTo ?? 0);
        return price * BigInt(Math.max(0, seatsInTier));
      }),
    );
  },

  /** R18 */
  isChange: (record: RecordFacts): boolean => !record.voided,
};

export type ScheduleSteps = typeof scheduleSteps;
