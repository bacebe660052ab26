/**
 * How much of a bill is right, from 0 to 1. Each field is set beside the key's, and earns no more than the fields that
 * it is worked out from. So a slip costs the same whether or not it is carried on, and mending a field never costs.
 */
import {
  type Bill,
  type Invoice,
  invoicesOf,
  type Line,
  type Statement,
  sameJson,
  type TreatedChange,
  unitsOf,
} from "../../../billing/bill.js";
import { abs, max, sum } from "../../../kit/index.js";
import type { KeyedTask } from "../tasks/generate.js";
import { inTurn, nearness, type Stage } from "./nearness.js";
import { followsFromSlip, LINE_AMOUNTS, placed } from "./slips.js";

/** What correct work earns when it rests on one slip. */
const AFTER_SLIP = 0.7;
const LINE_WEIGHTS = { gross: 45, discount: 15, tax: 20, total: 20 };
const LINES_SHARE = 0.8;
const BALANCES_SHARE = 0.05;

export interface Scales {
  /** The share of the credit that dates, counts and kinds can earn without any money. */
  readonly calendarShare: number;
  /** As in `nearness`. */
  readonly reach: number;
}

interface Marking extends Scales {
  readonly task: KeyedTask;
}

const same = (given: unknown, right: unknown): number => Number(sameJson(given, right));
const lengthOf = ({ period }: Invoice) => period.days ?? period.seconds;
const remainingOf = (change: TreatedChange) => change.remaining_days ?? change.remaining_seconds;
const lineName = ({ change, type }: Line) => `${change} ${type}`;
const total = (credits: readonly number[]) => credits.reduce((a, b) => a + b, 0);
const turnover = (lines: readonly Line[]) => sum(lines.map((line) => abs(unitsOf(line.total))));

function amountCredit(given: string, right: string, size: bigint, place: string, { task, reach }: Marking): number {
  if (given === right) return 1;
  const near = nearness(unitsOf(given) - unitsOf(right), size, reach);
  return near < AFTER_SLIP && followsFromSlip(task, place) ? AFTER_SLIP : near;
}

/** For each of the key's items, the worst that the answer gives under its name, so that a second try never helps. */
function worstOfEach<Item>(
  given: readonly Item[],
  right: readonly Item[],
  nameOf: (item: Item) => string,
  stagesOf: (given: Item, right: Item) => readonly Stage[],
) {
  const marks = right.map((rightItem) => {
    const tries = given.filter((item) => nameOf(item) === nameOf(rightItem));
    const stages = tries.map((item) => stagesOf(item, rightItem));
    if (tries.length === 0) return { credit: 0, worst: 0 };
    return { credit: Math.min(...stages.map(inTurn)), worst: Math.min(...stages.flat().map(([credit]) => credit)) };
  });
  const count = Math.max(given.length, right.length);
  return {
    share: count === 0 ? 1 : total(marks.map(({ credit }) => credit)) / count,
    worst: Math.min(Number(given.length <= right.length), ...marks.map(({ worst }) => worst)),
  };
}

function calendarCredit(given: Invoice, right: Invoice): number {
  const period = inTurn([
    [same(given.period.start, right.period.start), 1],
    [same(given.period.end, right.period.end), 1],
    [same(lengthOf(given), lengthOf(right)), 1],
  ]);
  if (right.changes.length === 0) return given.changes.length === 0 ? period : period / 2;
  const idOf = ({ id }: TreatedChange) => id;
  const timing = worstOfEach(given.changes, right.changes, idOf, (change, rightChange) => [
    [same(change.date, rightChange.date), 1],
    [same(remainingOf(change), remainingOf(rightChange)), 1],
  ]);
  return 0.4 * period + 0.4 * timing.share + 0.2 * kindsCredit(given, right).share;
}

const kindsCredit = (given: Invoice, right: Invoice) =>
  worstOfEach(
    given.changes,
    right.changes,
    ({ id }) => id,
    (change, rightChange) => [[same(change.kind, rightChange.kind), 1]],
  );

/** Whether the dates and counts behind a line's share are right. */
function hasRightShare({ change: id }: Line, given: Invoice, right: Invoice): boolean {
  const rightChange = right.changes.find((change) => change.id === id);
  if (!rightChange) return true;
  const tries = given.changes.filter((change) => change.id === id);
  const isRight = (change: TreatedChange) =>
    change.date === rightChange.date && remainingOf(change) === remainingOf(rightChange);
  return sameJson(given.period, right.period) && tries.length > 0 && tries.every(isRight);
}

function linesCredit(given: Invoice, right: Invoice, period: number, marking: Marking) {
  if (right.lines.length === 0) {
    // With no money to work out, the work is to place each change and to see why it gets no lines.
    const seesWhy = given.lines.length === 0 && given.net === right.net && kindsCredit(given, right).worst === 1;
    const credit = seesWhy ? calendarCredit(given, right) : 0;
    return { share: credit, worst: credit };
  }
  return worstOfEach(given.lines, right.lines, lineName, (line, rightLine) => {
    const gross = abs(unitsOf(rightLine.gross));
    const amounts = LINE_AMOUNTS.map((field): Stage => {
      const size = field === "gross" ? gross : max(gross, abs(unitsOf(rightLine.total)));
      const place = placed.onLine(period, line, field);
      return [amountCredit(line[field], rightLine[field], size, place, marking), LINE_WEIGHTS[field]];
    });
    return [[hasRightShare(rightLine, given, right) ? 1 : AFTER_SLIP, 0], ...amounts];
  });
}

function invoiceCredit(given: Invoice | undefined, right: Invoice, period: number, marking: Marking) {
  if (!given) return { credit: 0, netCredit: 0 };
  const lines = linesCredit(given, right, period, marking);
  const place = placed.onInvoice(period, "net", given.net);
  const netCredit = Math.min(lines.worst, amountCredit(given.net, right.net, turnover(right.lines), place, marking));
  const order = ({ changes, lines }: Invoice) => [changes.map(({ id }) => id), lines.map(lineName)];
  const conclusions =
    0.5 +
    0.2 * same(given.decision, right.decision) +
    0.2 * same(given.reason_codes, right.reason_codes) +
    0.1 * same(order(given), order(right));
  const money = LINES_SHARE * lines.share + (1 - LINES_SHARE) * netCredit * conclusions;
  const { calendarShare } = marking;
  return { credit: calendarShare * calendarCredit(given, right) + (1 - calendarShare) * money, netCredit };
}

function balancesCredit(given: Statement, right: Statement, marking: Marking): number {
  const size = turnover(right.periods.flatMap(({ lines }) => lines));
  const credit = (period: number, field: string, amount: string | undefined, rightAmount: string) =>
    amount ? amountCredit(amount, rightAmount, size, placed.onInvoice(period, field, amount), marking) : 0;
  const balances = right.periods.flatMap(({ amount_due, balance }, period) => [
    credit(period, "amount_due", given.periods[period]?.amount_due, amount_due),
    credit(period, "balance", given.periods[period]?.balance, balance),
  ]);
  return Math.min(...balances, credit(0, "total_due", given.total_due, right.total_due));
}

export function billCredit(given: Bill, task: KeyedTask, scales: Scales): number {
  const marking = { ...scales, task };
  const { bill: right } = task;
  const invoices = invoicesOf(given);
  const marks = invoicesOf(right).map((invoice, period) => invoiceCredit(invoices[period], invoice, period, marking));
  const credit = total(marks.map((mark) => mark.credit)) / Math.max(invoices.length, marks.length);
  if (!("periods" in given && "periods" in right)) return credit;
  const balances = Math.min(balancesCredit(given, right, marking), ...marks.map(({ netCredit }) => netCredit));
  return (1 - BALANCES_SHARE) * credit + BALANCES_SHARE * balances;
}
