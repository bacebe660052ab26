import type { Bill } from "../bill.js";
import type { Scenario } from "../scenario.js";
import { billPeriod } from "./invoice.js";
import { fallsIn, type Period, periodsFrom } from "./periods.js";
import { type DatedRecord, isChange, recordsInTimeOrder } from "./records.js";
import { stateOf } from "./state.js";
import { billConsecutivePeriods, settle } from "./statement.js";
import { type Terms, termsOf } from "./terms.js";

/** R1 and R22: a change outside the billed periods would otherwise be dropped or mispriced in silence. */
function requireWithin(periods: readonly Period[], changes: readonly DatedRecord[], { policy }: Terms): void {
  const stray = changes.find((change) => !periods.some((period) => fallsIn(change, period, policy)));
  if (stray) throw new RangeError(`Change ${stray.record.id} falls outside the billed periods`);
}

/** The invoice, or the statement, that the rulebook gives for a valid scenario. */
export function shadowBill(scenario: Scenario): Bill {
  const { start, plans, statement } = scenario;
  const terms = termsOf(scenario);
  const records = recordsInTimeOrder(terms);
  const changes = records.filter(isChange);
  const [earliest] = changes;
  if (!earliest) throw new RangeError("A scenario needs a change that is not voided");
  const periodAfter = periodsFrom(earliest, terms);
  const starting = start && stateOf(start.plan, start.seats, plans);

  if (!statement) {
    const period = periodAfter(0);
    requireWithin([period], changes, terms);
    return billPeriod(period, starting, records, terms).invoice;
  }
  const periods = Array.from({ length: statement.periods }, (_, index) => periodAfter(index));
  requireWithin(periods, changes, terms);
  return settle(billConsecutivePeriods(periods, starting, records, terms), statement.opening_balance, terms);
}
