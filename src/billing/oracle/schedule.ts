import { required } from "../../core/errors.js";
import type { Kind } from "../bill.js";
import { civil, type Day } from "./calendar.js";
import type { Facts, RecordFacts, State } from "./facts.js";
import type { Moment, Period, ScheduleSteps } from "./schedule-steps.js";

export interface PricedState extends State {
  readonly price: bigint;
}

export interface ScheduledChange {
  readonly id: string;
  readonly date: Day;
  readonly remaining: number;
  readonly kind: Kind;
  /** The state in force and the new state. Null before a start and after a cancellation. */
  readonly before: PricedState | null;
  readonly after: PricedState | null;
}

/** A period with everything settled but the money. */
export interface ScheduledPeriod extends Period {
  readonly opening: PricedState | null;
  readonly changes: readonly ScheduledChange[];
  readonly hasVoided: boolean;
}

interface DatedRecord extends Moment {
  readonly record: RecordFacts;
}

function priced(state: State, steps: ScheduleSteps): PricedState {
  return { plan: state.plan, seats: state.seats, price: steps.planPrice(state.plan, steps.billedSeats(state)) };
}

/** How many whole periods lie between the anchor and the one that holds this moment. */
function periodNumber(moment: Moment, facts: Facts, steps: ScheduleSteps): number {
  const { year, month } = civil(moment.date);
  let number = Math.floor((12 * (year - facts.anchor.year) + month - facts.anchor.month) / facts.intervalMonths);
  while (!steps.isOnOrAfter(moment, steps.billingDate(number * facts.intervalMonths, facts), facts)) number--;
  return number;
}

function nthPeriod(number: number, facts: Facts, steps: ScheduleSteps): Period {
  const start = steps.billingDate(number * facts.intervalMonths, facts);
  const end = steps.billingDate((number + 1) * facts.intervalMonths, facts);
  return { start, end, length: steps.periodLength({ start, end }, facts) };
}

function kindOf(
  { record, date }: DatedRecord,
  before: PricedState | null,
  after: PricedState | null,
  facts: Facts,
  steps: ScheduleSteps,
): Kind {
  if (steps.inTrial(date, facts)) return "trial";
  if (!after) return "cancellation";
  if (!before) return "start";
  if (!record.prorate) return "unprorated";
  if (steps.isSameValue(before.price, after.price)) return "same_value";
  return after.price >= before.price ? "upgrade" : steps.downgradeKind(facts);
}

function treat(
  dated: DatedRecord,
  before: PricedState | null,
  period: Period,
  facts: Facts,
  steps: ScheduleSteps,
): ScheduledChange {
  const { record, date } = dated;
  const plan = record.plan ?? before?.plan;
  const after = record.cancel || !plan ? null : priced({ plan, seats: record.seats ?? before?.seats ?? 1 }, steps);
  const event = !after ? "cancellation" : before ? "change" : "start";
  // Only a buggy step can put a change past the end of its period.
  const remaining = Math.max(0, steps.remaining(dated, event, period, facts));
  return { id: record.id, date, remaining, kind: kindOf(dated, before, after, facts, steps), before, after };
}

function treatInTurn(
  records: readonly DatedRecord[],
  opening: PricedState | null,
  period: Period,
  facts: Facts,
  steps: ScheduleSteps,
): ScheduledChange[] {
  let inForce = opening;
  return records.map((dated, index) => {
    const change = treat(dated, inForce, period, facts, steps);
    if (change.kind === "deferred") return index < records.length - 1 ? { ...change, kind: "superseded" } : change;
    inForce = change.after;
    return change;
  });
}

/** The one period of an invoice, or each period of a statement, worked out only as it is asked for. */
export function* schedule(facts: Facts, steps: ScheduleSteps): Generator<ScheduledPeriod> {
  const all = steps
    .inTimeOrder(facts.records)
    .map((record): DatedRecord => ({ record, at: record.at, date: steps.changeDate(record.at, facts) }));
  const isChange = ({ record }: DatedRecord) => steps.isChange(record);
  const first = periodNumber(required(all.find(isChange), "change"), facts, steps);
  let opening = facts.start && priced(facts.start, steps);
  for (let offset = 0; offset < (facts.statement?.periods ?? 1); offset++) {
    const period = nthPeriod(first + offset, facts, steps);
    const fallsInPeriod = (moment: Moment) =>
      steps.isOnOrAfter(moment, period.start, facts) && !steps.isOnOrAfter(moment, period.end, facts);
    const records = facts.statement ? all.filter(fallsInPeriod) : all;
    const changes = treatInTurn(records.filter(isChange), opening, period, facts, steps);
    const { start, end, length } = period;
    yield { start, end, length, opening, changes, hasVoided: changes.length < records.length };
    // A downgrade that still waits is the last change, and takes effect now like any other.
    const last = changes.at(-1);
    if (last) opening = last.after;
  }
}
