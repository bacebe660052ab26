/** How much of a return's work an answer gets right. */
import { halfAway } from "../../kit/index.js";
import type { ReturnTask } from "./draw.js";
import type { Lines } from "./lines.js";

/** The weight of an amount that can be copied, and the cost of carrying a slip into one more line. */
const LITTLE = 0.1;
/** What the smallest slip costs of a line's weight. The rest follows the size of the error. */
const LEAST_MISS = 0.3;
/** An error of this share of the amount costs the line's whole weight. */
const FAR = 0.2;

function printedAmounts({ folder, draft }: ReturnTask): Set<number> {
  const values = folder.documents.flatMap(({ paper }) => [
    ...paper.fields.map(([, , value]) => value),
    ...(paper.table?.rows.flat() ?? []),
  ]);
  const onPapers = values.flatMap((value) => (typeof value === "bigint" ? Number(halfAway(value, 100n)) : []));
  return new Set([...onPapers, ...Object.values(draft?.lines ?? {})]);
}

/** Each amount that takes work weighs 1, shared among the lines that repeat it. */
function weightsOf(task: ReturnTask): Map<number, number> {
  const printed = printedAmounts(task);
  const amounts = Object.values(task.key).filter((amount) => amount !== 0);
  const repeats = (amount: number) => amounts.filter((other) => other === amount).length;
  return new Map(amounts.map((amount) => [amount, (printed.has(amount) ? LITTLE : 1) / repeats(amount)]));
}

/**
 * From 0 to 1. Lines that are off by the same number of dollars are one slip carried through, which is charged for its
 * dearest line, and a little for each other. Mending a line can only remove a charge.
 */
export function workRight(task: ReturnTask, given: Lines): number {
  const weights = weightsOf(task);
  const costsBySlip = new Map<number | string, number[]>();
  let total = 0;
  for (const [id, right] of Object.entries(task.key)) {
    const amount = given[id] ?? 0;
    const weight = weights.get(right) ?? 0;
    total += weight;
    if (amount === right) continue;
    const error = Math.abs(amount - right);
    const miss = Math.min(1, LEAST_MISS + ((1 - LEAST_MISS) * error) / (FAR * Math.abs(right)));
    // Leaving a line out, or inventing one, carries nothing.
    const isCarried = amount !== 0 && right !== 0;
    const slip = isCarried ? error : id;
    costsBySlip.set(slip, [...(costsBySlip.get(slip) ?? []), right === 0 ? 1 : weight * miss]);
  }
  let cost = 0;
  for (const costs of costsBySlip.values()) {
    cost += (1 - LITTLE) * Math.max(...costs) + LITTLE * costs.reduce((sum, each) => sum + each, 0);
  }
  return Math.max(0, 1 - cost / total);
}
