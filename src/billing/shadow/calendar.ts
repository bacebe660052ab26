import { Temporal } from "temporal-polyfill";
import { memoize } from "./memoize.js";

/** A date as plain values, so that comparing and subtracting dates costs no Temporal call. */
export interface CalendarDate {
  /** YYYY-MM-DD, which sorts in date order. */
  readonly iso: string;
  /** Months since January of the year 0. */
  readonly monthIndex: number;
  readonly day: number;
  /** Days since 1 January 1970. */
  readonly epochDay: number;
}

const EPOCH = new Temporal.PlainDate(1970, 1, 1);
const EPOCH_MONTH_INDEX = 1970 * 12;
const MEAN_DAYS_PER_MONTH = 365.2425 / 12;
const CACHED_MONTHS = 2400;

const monthAt = memoize(CACHED_MONTHS, (monthIndex: number) => {
  const first = new Temporal.PlainDate(Math.floor(monthIndex / 12), (monthIndex % 12) + 1, 1);
  return { iso: first.toPlainYearMonth().toString(), firstEpochDay: first.since(EPOCH).days, days: first.daysInMonth };
});

export function daysInMonth(monthIndex: number): number {
  return monthAt(monthIndex).days;
}

export function dateInMonth(monthIndex: number, day: number): CalendarDate {
  const month = monthAt(monthIndex);
  const iso = `${month.iso}-${String(day).padStart(2, "0")}`;
  if (day < 1 || day > month.days) throw new RangeError(`No such date: ${iso}`);
  return { iso, monthIndex, day, epochDay: month.firstEpochDay + day - 1 };
}

export function parseDate(iso: string): CalendarDate {
  const fields = /^(\d{4})-(0[1-9]|1[0-2])-(\d\d)$/.exec(iso);
  if (!fields) throw new RangeError(`Not a date: ${iso}`);
  return dateInMonth(Number(fields[1]) * 12 + Number(fields[2]) - 1, Number(fields[3]));
}

export function dateOfEpochDay(epochDay: number): CalendarDate {
  // The mean month length errs by at most one month, so start one too late and step back.
  let monthIndex = EPOCH_MONTH_INDEX + Math.floor(epochDay / MEAN_DAYS_PER_MONTH) + 1;
  while (monthAt(monthIndex).firstEpochDay > epochDay) monthIndex -= 1;
  return dateInMonth(monthIndex, epochDay - monthAt(monthIndex).firstEpochDay + 1);
}
