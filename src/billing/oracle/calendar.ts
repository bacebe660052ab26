import { LocalDateTime, ZoneId, ZoneOffset, type ZoneRules } from "@js-joda/core";
import "@js-joda/timezone";

/** Days since 1970-01-01. */
export type Day = number;
/** Seconds since 1970-01-01T00:00:00Z. */
export type Instant = number;

export const SECONDS_PER_DAY = 86_400;
const MILLISECONDS_PER_DAY = 1000 * SECONDS_PER_DAY;

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** A month or day past the end carries over, so that day 0 is the last of the month before. */
export const dayOf = (year: number, month: number, day: number): Day =>
  Date.UTC(year, month - 1, day) / MILLISECONDS_PER_DAY;

export function civil(day: Day): CivilDate {
  const date = new Date(day * MILLISECONDS_PER_DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export const monthLength = (year: number, month: number): number => dayOf(year, month + 1, 1) - dayOf(year, month, 1);

export const parseDay = (text: string): Day => Date.parse(text) / MILLISECONDS_PER_DAY;

export const twoDigits = (value: number): string => (value < 10 ? `0${value}` : String(value));

export function formatDay(value: Day): string {
  const { year, month, day } = civil(value);
  return `${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

export const utcDay = (instant: Instant): Day => Math.floor(instant / SECONDS_PER_DAY);

const rulesByZone = new Map<string, ZoneRules>();

function rulesOf(zone: string): ZoneRules {
  let rules = rulesByZone.get(zone);
  if (!rules) {
    rules = ZoneId.of(zone).rules();
    rulesByZone.set(zone, rules);
  }
  return rules;
}

export const zoneNames = (): string[] => ZoneId.getAvailableZoneIds();

/** Seconds ahead of UTC, by the pinned tzdata and never the host's. */
export const offsetAt = (zone: string, instant: Instant): number =>
  rulesOf(zone)
    .offsetOfEpochMilli(instant * 1000)
    .totalSeconds();

export const localDay = (zone: string, instant: Instant): Day => utcDay(instant + offsetAt(zone, instant));

/** A time that the clocks skip or repeat takes the offset from before they moved. */
export function localInstant(zone: string, day: Day, secondOfDay: number): Instant {
  const wallClock = day * SECONDS_PER_DAY + secondOfDay;
  return (
    wallClock -
    rulesOf(zone)
      .offset(LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC))
      .totalSeconds()
  );
}
