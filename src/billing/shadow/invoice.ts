import type { Decimal } from "decimal.js";
import type { Decision, Invoice, Kind, Line, ReasonCode, TreatedChange } from "../bill.js";
import { type Entry, Ledger } from "./ledger.js";
import type { PricedLine } from "./lines.js";
import { formatMoney, ZERO } from "./money.js";
import type { Period } from "./periods.js";
import { type DatedRecord, isChange } from "./records.js";
import { lengthOf } from "./share.js";
import type { State } from "./state.js";
import type { Terms } from "./terms.js";

export interface BilledPeriod {
  readonly invoice: Invoice;
  readonly net: Decimal;
  readonly closingState: State | null;
}

/** R19, in the order of its table. */
const CODES_OF_KINDS: readonly (readonly [Kind, ReasonCode])[] = [
  ["upgrade", "UPGRADE"],
  ["downgrade", "DOWNGRADE_CREDITED"],
  ["deferred", "DOWNGRADE_DEFERRED"],
  ["superseded", "DEFERRAL_SUPERSEDED"],
  ["same_value", "SAME_VALUE"],
  ["trial", "TRIAL"],
  ["uncredited", "DOWNGRADE_UNCREDITED"],
  ["start", "STARTED"],
  ["cancellation", "CANCELLED"],
  ["unprorated", "NOT_PRORATED"],
];

function hasKind(entries: readonly Entry[], kind: Kind): boolean {
  return entries.some((entry) => entry.kind === kind);
}

/** R19. */
function reasonCodes({ entries, lines, period }: Ledger, records: readonly DatedRecord[]): ReasonCode[] {
  const codes = CODES_OF_KINDS.filter(([kind]) => hasKind(entries, kind)).map(([, code]) => code);
  if (entries.length >= 2) codes.push("MULTIPLE_CHANGES");
  if (!records.every(isChange)) codes.push("VOIDED_IGNORED");
  if (period.anchorAdjusted) codes.push("ANCHOR_ADJUSTED");
  if (lines.some(({ discount }) => !discount.isZero())) codes.push("COUPON_APPLIED");
  if (lines.some(({ tax }) => !tax.isZero())) codes.push("TAX_APPLIED");
  return codes;
}

/** R9. */
function decisionOf(net: Decimal, entries: readonly Entry[]): Decision {
  if (net.isZero()) return hasKind(entries, "deferred") ? "defer" : "none";
  return net.isPositive() ? "invoice" : "credit";
}

function writePeriod(period: Period, { policy }: Terms): Invoice["period"] {
  const start = period.start.date.iso;
  const end = period.end.date.iso;
  const length = lengthOf(period, policy);
  return policy.time_unit === "day" ? { start, end, days: length } : { start, end, seconds: length };
}

function writeChange({ change: id, date, share, kind }: Entry, { policy }: Terms): TreatedChange {
  return policy.time_unit === "day"
    ? { id, date, remaining_days: share.remaining, kind }
    : { id, date, remaining_seconds: share.remaining, kind };
}

function writeLine(line: PricedLine, { decimals }: Terms): Line {
  return {
    change: line.change,
    type: line.type,
    gross: formatMoney(line.gross, decimals),
    discount: formatMoney(line.discount, decimals),
    tax: formatMoney(line.tax, decimals),
    total: formatMoney(line.total, decimals),
  };
}

/** `records` are those that the invoice speaks of, voided ones included, in time order. */
export function billPeriod(
  period: Period,
  opening: State | null,
  records: readonly DatedRecord[],
  terms: Terms,
): BilledPeriod {
  const ledger = new Ledger(period, opening, terms);
  for (const change of records.filter(isChange)) ledger.apply(change);
  const net = ledger.lines.reduce((sum, line) => sum.plus(line.total), ZERO);
  const invoice: Invoice = {
    decision: decisionOf(net, ledger.entries),
    period: writePeriod(period, terms),
    changes: ledger.entries.map((entry) => writeChange(entry, terms)),
    lines: ledger.lines.map((line) => writeLine(line, terms)),
    net: formatMoney(net, terms.decimals),
    reason_codes: reasonCodes(ledger, records),
  };
  return { invoice, net, closingState: ledger.closingState };
}
