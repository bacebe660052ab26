/** Where Kill Bill's invoice generator is known to part from our rules. integration/killbill holds these against it. */
import { halfAway } from "../../core/money.js";
import { civil, dayOf, offsetAt, SECONDS_PER_DAY, utcDay } from "../oracle/calendar.js";
import type { Facts, RecordFacts } from "../oracle/facts.js";
import type { PricedPeriod } from "../oracle/lines.js";
import type { PricedLine } from "../oracle/money-steps.js";
import type { ScheduledChange, ScheduledPeriod } from "../oracle/schedule.js";

const SHARE_SCALE = 10n ** 9n;
const SHORTEST_MONTH_DAYS = 28;
const FIXED_MONTH_DAYS = 30;

const isInMonthOf = (date: number, other: number): boolean => date - civil(date).day === other - civil(other).day;

function dateDependsOnSeason({ at }: RecordFacts, { zone, anchor }: Facts): boolean {
  const { year } = civil(utcDay(at));
  const days = [dayOf(year, 1, 1), dayOf(year, 7, 1), dayOf(anchor.year, anchor.month, anchor.day)];
  const offsets = [at, ...days.map((day) => day * SECONDS_PER_DAY)].map((instant) => offsetAt(zone, instant));
  return new Set(offsets.map((offset) => utcDay(at + offset))).size > 1;
}

function movesWithRoundedShare(line: PricedLine, change: ScheduledChange, period: ScheduledPeriod): boolean {
  const share = halfAway(BigInt(change.remaining) * SHARE_SCALE, BigInt(period.length));
  const size = line.type === "credit" ? -line.gross : line.gross;
  return halfAway(line.state.price * share, SHARE_SCALE) !== size;
}

function* changeDifferences(change: ScheduledChange, { period, lines }: PricedPeriod, facts: Facts): Generator<string> {
  const isAtAnEnd = isInMonthOf(change.date, period.start) || isInMonthOf(change.date, period.end);
  if (change.after && !isAtAnEnd) {
    yield "on a longer plan, Kill Bill keeps only the day of the month, and bills up to another date";
  }
  const { day } = civil(change.date);
  if (day >= SHORTEST_MONTH_DAYS && day < facts.anchor.day) {
    yield "after a short month, Kill Bill can misplace a change just before a late billing day";
  }
  if (lines.some((line) => line.change === change.id && movesWithRoundedShare(line, change, period))) {
    yield "Kill Bill rounds a share to nine places first, which moves an amount here";
  }
  if (facts.policy.divisor === "actual") return;
  if (facts.intervalMonths > 1) yield "Kill Bill divides by 30 days on a longer plan too";
  if ([change.date, period.end].some((date) => civil(date).day > FIXED_MONTH_DAYS)) {
    yield "Kill Bill counts the 31st of a month otherwise";
  }
}

export function* killBillDifferences(facts: Facts, worked: readonly PricedPeriod[]): Generator<string> {
  if (facts.records.some((record) => !record.voided && dateDependsOnSeason(record, facts))) {
    yield "Kill Bill keeps one UTC offset all year, and may date a change this near to midnight otherwise";
  }
  for (const priced of worked) {
    // Several changes in a period are warned of as such.
    const [change] = priced.period.changes;
    if (change) yield* changeDifferences(change, priced, facts);
  }
}
