import type { BillingPolicy } from "../billing-policy.js";
import { type CalendarDate, dateOfEpochDay } from "./calendar.js";
import type { Period } from "./periods.js";
import type { DatedRecord } from "./records.js";

/** R5: the fraction `remaining` ÷ `length`, left undivided so that it stays exact. */
export interface Share {
  readonly remaining: number;
  readonly length: number;
}

export const WHOLE_PERIOD: Share = { remaining: 1, length: 1 };

/** R4, in the policy's time unit. */
export function lengthOf(period: Period, policy: BillingPolicy): number {
  const isRealLength = policy.time_unit === "second" || policy.divisor === "actual";
  return isRealLength ? period.end.position - period.start.position : 30 * period.months;
}

/** R3: a start or a cancellation is an exception for what it does, even if its kind is another. */
function firstRemainingDay({ record, date }: DatedRecord, isStart: boolean, policy: BillingPolicy): CalendarDate {
  const dayBelongsToOldState =
    (policy.change_day === "old" && !isStart) || (policy.change_day === "new_unless_cancelled" && record.cancel);
  return dayBelongsToOldState ? dateOfEpochDay(date.epochDay + 1) : date;
}

function daysIn30DayMonths(from: CalendarDate, to: CalendarDate): number {
  return 30 * (to.monthIndex - from.monthIndex) + Math.min(to.day, 30) - Math.min(from.day, 30);
}

/** R3 and R5. */
export function shareOf(change: DatedRecord, isStart: boolean, period: Period, policy: BillingPolicy): Share {
  const length = lengthOf(period, policy);
  if (policy.time_unit === "second") return { remaining: period.end.position - change.instant, length };
  const from = firstRemainingDay(change, isStart, policy);
  const to = period.end.date;
  const days = policy.divisor === "30_360" ? daysIn30DayMonths(from, to) : to.epochDay - from.epochDay;
  return { remaining: Math.min(days, length), length };
}
