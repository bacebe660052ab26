/** An account as the old system billed it, and whether its export refutes another reading. */
import type { Random } from "../../../core/random.js";
import type { Timeline } from "../accounts/timeline.js";
import { total } from "../arithmetic.js";
import { type Behaviour, isInForce } from "../behaviour.js";
import type { Detail } from "../recipe.js";
import { bill, type Firing, invoicesOf, totalsOf } from "../simulator.js";
import type { Invoice } from "../working.js";

/** One account against a rival could have been adjusted by hand, for all that the reader can tell. */
export const REFUTING_ACCOUNTS = 2;

export interface Billed {
  readonly timeline: Timeline;
  /** Those in force somewhere in the account. */
  readonly behaviours: readonly Behaviour[];
  readonly firings: readonly Firing[];
  readonly invoices: readonly Invoice[];
  /** By invoice: what the old system computed, what the policy gives, and what somebody added by hand. */
  readonly totals: readonly number[];
  readonly documented: readonly number[];
  readonly adjustments: readonly number[];
}

export function billed(timeline: Timeline, all: readonly Behaviour[], adjustments: readonly number[] = []): Billed {
  const behaviours = all.filter((behaviour) => isInForce(behaviour, timeline));
  const firings: Firing[] = [];
  const invoices = invoicesOf(timeline, behaviours, { firings });
  const totals = totalsOf(invoices);
  const documented = firings.length > 0 ? bill(timeline, []) : totals;
  return { timeline, behaviours, firings, invoices, totals, documented, adjustments };
}

/** Mostly goodwill credits, in round or in arbitrary amounts. */
export const drawAdjustments = (random: Random, { sites }: Timeline, inThousand: number): number[] =>
  sites.period.map(() => {
    if (random.int(1, 1000) > inThousand) return 0;
    const size = random.chance(0.5) ? random.int(1, 12) * 500 : random.int(101, 6000);
    return random.chance(0.75) ? -size : size;
  });

export const exportedTotals = ({ totals, adjustments }: Billed): number[] =>
  totals.map((amount, index) => amount + (adjustments[index] ?? 0));

/** Whether the export shows these totals to be wrong. What was adjusted by hand shows nothing. */
export function contradicts(account: Billed, totals: readonly number[], detail: Detail): boolean {
  if (detail === "sums") return !account.adjustments.some(Boolean) && total(totals) !== total(account.totals);
  return totals.some((amount, index) => amount !== account.totals[index] && !account.adjustments[index]);
}

function replacing(behaviours: readonly Behaviour[], rival: Behaviour): Behaviour[] {
  const replaced = behaviours.filter(({ number }) => number < rival.number);
  replaced.push(rival);
  for (const behaviour of behaviours) if (behaviour.number > rival.number) replaced.push(behaviour);
  return replaced;
}

/** What the account would have been billed with `rival` in place of the behaviour of the same number. */
export const billWithRival = ({ timeline, behaviours }: Billed, rival: Behaviour): number[] =>
  bill(timeline, replacing(behaviours, rival));

/**
 * The rival's totals if the export refutes them, as far as they had to be worked out. `from` is the first period in
 * which the rival may act otherwise than the truth.
 */
export function refutation(
  account: Billed,
  rival: Behaviour,
  detail: Detail,
  from: number,
  firings?: Firing[],
): number[] | undefined {
  const { timeline, behaviours, invoices, adjustments } = account;
  if (detail === "sums" && adjustments.some(Boolean)) return undefined;
  const isLast = (amount: number, index: number) =>
    detail !== "sums" && amount !== account.totals[index] && !adjustments[index];
  const shortcuts = { kept: invoices.slice(0, from), isLast };
  const totals = totalsOf(invoicesOf(timeline, replacing(behaviours, rival), { firings }, shortcuts));
  return contradicts(account, totals, detail) ? totals : undefined;
}
