/** A calendar worked out once. A day is a count from the first of January of `FIRST_YEAR`. */
import { required } from "../../core/errors.js";

export const FIRST_YEAR = 2015;
export const LAST_YEAR = 2034;

export interface CalendarDay {
  readonly iso: string;
  /** Counted from January of `FIRST_YEAR`. */
  readonly month: number;
  readonly dayOfMonth: number;
  readonly daysInMonth: number;
  /** Monday is 0. */
  readonly weekday: number;
}

const DAYS: CalendarDay[] = [];
const MONTH_STARTS: number[] = [];

for (let month = 0; month < (LAST_YEAR - FIRST_YEAR + 1) * 12; month++) {
  MONTH_STARTS.push(DAYS.length);
  const daysInMonth = new Date(Date.UTC(FIRST_YEAR, month + 1, 0)).getUTCDate();
  for (let dayOfMonth = 1; dayOfMonth <= daysInMonth; dayOfMonth++) {
    const date = new Date(Date.UTC(FIRST_YEAR, month, dayOfMonth));
    const weekday = (date.getUTCDay() + 6) % 7;
    DAYS.push({ iso: date.toISOString().slice(0, 10), month, dayOfMonth, daysInMonth, weekday });
  }
}

export const calendarDay = (day: number): CalendarDay => required(DAYS[day], "calendar day");

export const isoDate = (day: number): string => calendarDay(day).iso;

export const dayOf = (iso: string): number => (Date.parse(iso) - Date.UTC(FIRST_YEAR, 0, 1)) / 86_400_000;

export const firstOfMonth = (day: number): number => day - calendarDay(day).dayOfMonth + 1;

/** The same day of the month, or the last day of a shorter month. */
export function monthsLater(day: number, months: number): number {
  const { month, dayOfMonth } = calendarDay(day);
  const first = required(MONTH_STARTS[month + months], "calendar month");
  return first + Math.min(dayOfMonth, calendarDay(first).daysInMonth) - 1;
}
