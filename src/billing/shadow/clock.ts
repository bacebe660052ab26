import { Temporal } from "temporal-polyfill";
import { type CalendarDate, dateOfEpochDay, parseDate } from "./calendar.js";
import { memoize } from "./memoize.js";

// Instants are seconds since 1970-01-01T00:00:00Z, and offsets are seconds ahead of UTC.

const SECONDS_PER_DAY = 86_400;
/** Offsets are looked up a block of time at once, because each question to Temporal is slow. */
const SECONDS_PER_BLOCK = 365 * SECONDS_PER_DAY;
const CACHED_BLOCKS_PER_ZONE = 200;

/** R2. */
const ZONE_NAMES = [
  "UTC",
  "Pacific/Honolulu",
  "America/Sao_Paulo",
  "Asia/Kuwait",
  "Asia/Kolkata",
  "Asia/Kathmandu",
  "Asia/Tokyo",
  "America/Los_Angeles",
  "America/Denver",
  "America/Chicago",
  "America/New_York",
  "Europe/Berlin",
  "Europe/Helsinki",
  "Australia/Sydney",
  "Pacific/Auckland",
];

export interface Zone {
  offsetAt(instant: number): number;
}

interface OffsetSpan {
  readonly from: number;
  readonly offset: number;
}

function offsetSpansOfBlock(zoneName: string, block: number): OffsetSpan[] {
  const blockStart = Temporal.Instant.fromEpochMilliseconds(block * SECONDS_PER_BLOCK * 1000);
  const blockEnd = (block + 1) * SECONDS_PER_BLOCK;
  const spans: OffsetSpan[] = [];
  let moment: Temporal.ZonedDateTime | null = blockStart.toZonedDateTimeISO(zoneName);
  while (moment && moment.epochMilliseconds / 1000 < blockEnd) {
    spans.push({ from: moment.epochMilliseconds / 1000, offset: moment.offsetNanoseconds / 1e9 });
    moment = moment.getTimeZoneTransition("next");
  }
  return spans;
}

function createZone(name: string): Zone {
  const spansOf = memoize(CACHED_BLOCKS_PER_ZONE, (block: number) => offsetSpansOfBlock(name, block));
  return {
    offsetAt(instant) {
      const span = spansOf(Math.floor(instant / SECONDS_PER_BLOCK)).findLast(({ from }) => from <= instant);
      if (!span) throw new RangeError(`No offset in ${name} at ${instant}`);
      return span.offset;
    },
  };
}

const ZONES = new Map(ZONE_NAMES.map((name) => [name, createZone(name)]));

export function zoneNamed(name: string): Zone {
  const zone = ZONES.get(name);
  if (!zone) throw new RangeError(`Unknown time zone: ${name}`);
  return zone;
}

/** HH:MM:SS as seconds after midnight. */
export function parseTimeOfDay(time: string): number {
  const fields = /^([01]\d|2[0-3]):([0-5]\d):([0-5]\d)$/.exec(time);
  if (!fields) throw new RangeError(`Not a time of day: ${time}`);
  return Number(fields[1]) * 3600 + Number(fields[2]) * 60 + Number(fields[3]);
}

function parseOffset(offset: string): number {
  if (offset === "Z") return 0;
  if (!/^[+-]\d\d:\d\d$/.test(offset)) throw new RangeError(`Not a UTC offset: ${offset}`);
  return (offset.startsWith("-") ? -1 : 1) * parseTimeOfDay(`${offset.slice(1)}:00`);
}

export function parseInstant(timestamp: string): number {
  const midnight = parseDate(timestamp.slice(0, 10)).epochDay * SECONDS_PER_DAY;
  return midnight + parseTimeOfDay(timestamp.slice(11, 19)) - parseOffset(timestamp.slice(19));
}

/** R2: the date that the zone's calendars show at the instant. */
export function dateAt(instant: number, zone: Zone): CalendarDate {
  return dateOfEpochDay(Math.floor((instant + zone.offsetAt(instant)) / SECONDS_PER_DAY));
}

/** R1, in seconds: a time that the clocks skip or repeat takes the offset in force before they moved. */
export function instantAt(date: CalendarDate, timeOfDay: number, zone: Zone): number {
  const clockTime = date.epochDay * SECONDS_PER_DAY + timeOfDay;
  const offsetBefore = zone.offsetAt(clockTime - SECONDS_PER_DAY);
  const offsetAfter = zone.offsetAt(clockTime + SECONDS_PER_DAY);
  const fits = (offset: number) => zone.offsetAt(clockTime - offset) === offset;
  return clockTime - (fits(offsetAfter) && !fits(offsetBefore) ? offsetAfter : offsetBefore);
}
