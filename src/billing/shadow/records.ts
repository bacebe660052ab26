import type { ChangeRecord } from "../scenario.js";
import type { CalendarDate } from "./calendar.js";
import { dateAt, parseInstant } from "./clock.js";
import type { Terms } from "./terms.js";

export interface DatedRecord {
  readonly record: ChangeRecord;
  readonly instant: number;
  readonly date: CalendarDate;
}

/** R2 and R14. The sort is stable, so equal instants keep the listed order. */
export function recordsInTimeOrder({ scenario, zone }: Terms): DatedRecord[] {
  const dated = scenario.changes.map((record) => {
    const instant = parseInstant(record.at);
    return { record, instant, date: dateAt(instant, zone) };
  });
  return dated.sort((first, second) => first.instant - second.instant);
}

/** R18. */
export function isChange({ record }: DatedRecord): boolean {
  return !record.voided;
}
