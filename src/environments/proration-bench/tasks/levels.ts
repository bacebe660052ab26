import { EDGE_CASES, type EdgeCase } from "../../../billing/draw/outline.js";
import { civil, dayOf, monthLength } from "../../../billing/oracle/calendar.js";
import type { Facts } from "../../../billing/oracle/facts.js";
import type { ScheduledChange, ScheduledPeriod } from "../../../billing/oracle/schedule.js";

export const LEVEL_NAMES = {
  0: "one step",
  1: "one upgrade",
  2: "seats, downgrades",
  3: "zones, coupons, tiers",
  4: "several changes",
  5: "two edge cases",
  6: "two bugs",
  7: "statement",
  8: "statement audit",
};

function holdsLeapDay({ start, end }: ScheduledPeriod): boolean {
  return [civil(start).year, civil(end).year].some(
    (year) => monthLength(year, 2) === 29 && start <= dayOf(year, 2, 29) && dayOf(year, 2, 29) < end,
  );
}

/** Seats and price move in opposite directions on one plan. */
function isVolumeTrap({ before, after }: ScheduledChange): boolean {
  if (!before || !after || before.plan !== after.plan) return false;
  return BigInt(after.seats - before.seats) * (after.price - before.price) < 0n;
}

export function edgeCasesOf(facts: Facts, periods: readonly ScheduledPeriod[]): EdgeCase[] {
  const changes = periods.flatMap((period) => period.changes);
  const holds: Record<EdgeCase, boolean> = {
    annual: facts.intervalMonths === 12,
    leap_day: periods.some(holdsLeapDay),
    late_anchor: periods.some(({ start, end }) => [start, end].some((day) => civil(day).day !== facts.anchor.day)),
    trial: changes.some(({ kind }) => kind === "trial"),
    odd_currency: facts.decimals !== 2,
    volume_trap: changes.some(isVolumeTrap),
  };
  return EDGE_CASES.filter((edge) => holds[edge]);
}

/** A task's level, from what its scenario holds. `bugCount` is undefined for a calculation. */
export function measureLevel(facts: Facts, periods: readonly ScheduledPeriod[], bugCount?: number): number {
  if (facts.statement) return bugCount === undefined ? 7 : 8;
  if (bugCount === 2) return 6;
  const edgeCases = edgeCasesOf(facts, periods).length;
  const changes = periods.flatMap((period) => period.changes);
  if (facts.records.length >= 3) return edgeCases >= 2 ? 5 : 4;

  const states = changes.flatMap(({ before, after }) => [before, after]);
  const isIntricate =
    edgeCases > 0 ||
    facts.records.length > 1 ||
    facts.zone !== "UTC" ||
    facts.coupons.length > 0 ||
    facts.intervalMonths > 1 ||
    changes.some(({ kind }) => kind === "unprorated") ||
    states.some((state) => state?.plan.mode !== "flat");
  if (isIntricate) return 3;

  const isSimplest =
    facts.taxRate > 0n &&
    periods.every(({ start, end }) => end - start === 31) &&
    changes.every(({ kind }) => kind === "upgrade") &&
    states.every((state) => state?.seats === 1);
  return isSimplest ? 1 : 2;
}
