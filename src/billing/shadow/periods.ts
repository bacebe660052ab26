import type { BillingPolicy } from "../billing-policy.js";
import type { Interval } from "../scenario.js";
import { type CalendarDate, dateInMonth, daysInMonth, parseDate } from "./calendar.js";
import { instantAt, parseTimeOfDay } from "./clock.js";
import type { DatedRecord } from "./records.js";
import { planNamed } from "./state.js";
import type { Terms } from "./terms.js";

/** A billing date. Its `position` is in the policy's time unit: an epoch day or an instant. */
interface Boundary {
  readonly date: CalendarDate;
  readonly position: number;
}

export interface Period {
  readonly start: Boundary;
  readonly end: Boundary;
  readonly months: number;
  readonly anchorAdjusted: boolean;
}

interface Schedule {
  readonly anchor: CalendarDate;
  readonly months: number;
}

const MONTHS_PER_INTERVAL: Record<Interval, number> = { month: 1, quarter: 3, year: 12 };

/** R13: always from the anchor, so that a short month does not shift the dates after it. */
function billingDate(anchor: CalendarDate, monthsLater: number, monthEnd: BillingPolicy["month_end"]): CalendarDate {
  const month = anchor.monthIndex + monthsLater;
  const lastDay = daysInMonth(month);
  if (monthEnd === "stick" && anchor.day === daysInMonth(anchor.monthIndex)) return dateInMonth(month, lastDay);
  if (anchor.day <= lastDay) return dateInMonth(month, anchor.day);
  return monthEnd === "roll_over" ? dateInMonth(month + 1, 1) : dateInMonth(month, lastDay);
}

function boundaryAt(index: number, { anchor, months }: Schedule, { scenario, policy, zone }: Terms): Boundary {
  const date = billingDate(anchor, index * months, policy.month_end);
  if (policy.time_unit === "day") return { date, position: date.epochDay };
  return { date, position: instantAt(date, parseTimeOfDay(scenario.anchor_time ?? "00:00:00"), zone) };
}

function periodAt(index: number, schedule: Schedule, terms: Terms): Period {
  const start = boundaryAt(index, schedule, terms);
  const end = boundaryAt(index + 1, schedule, terms);
  const anchorAdjusted = start.date.day !== schedule.anchor.day || end.date.day !== schedule.anchor.day;
  return { start, end, months: schedule.months, anchorAdjusted };
}

function positionOf(record: DatedRecord, policy: BillingPolicy): number {
  return policy.time_unit === "day" ? record.date.epochDay : record.instant;
}

function indexOfPeriodHolding(change: DatedRecord, schedule: Schedule, terms: Terms): number {
  // No billing date comes before its own month, so counting months can only overshoot.
  let index = Math.floor((change.date.monthIndex - schedule.anchor.monthIndex) / schedule.months);
  while (boundaryAt(index, schedule, terms).position > positionOf(change, terms.policy)) index -= 1;
  if (index < 0) throw new RangeError(`Change ${change.record.id} comes before the anchor`);
  return index;
}

/** R1 and R22: gives the period that lies a number of periods after the earliest change's. */
export function periodsFrom(earliest: DatedRecord, terms: Terms): (periodsLater: number) => Period {
  const { anchor, start, plans } = terms.scenario;
  // Only plans in use share an interval, so read it from the first of those.
  const { interval } = planNamed(start?.plan ?? earliest.record.plan, plans);
  const schedule = { anchor: parseDate(anchor), months: MONTHS_PER_INTERVAL[interval] };
  const firstIndex = indexOfPeriodHolding(earliest, schedule, terms);
  return (periodsLater) => periodAt(firstIndex + periodsLater, schedule, terms);
}

/** R1: a period includes its start and not its end. */
export function fallsIn(record: DatedRecord, period: Period, policy: BillingPolicy): boolean {
  const position = positionOf(record, policy);
  return period.start.position <= position && position < period.end.position;
}
