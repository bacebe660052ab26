import { type Bill, invoicesOf, sameJson, unitsOf } from "../../../billing/bill.js";
import { totalsOf } from "../../../billing/totals.js";
import { formatDecimal, sum } from "../../../kit/index.js";
import type { KeyedTask } from "../tasks/generate.js";
import { rulesOf } from "../tasks/planting.js";
import { showsTotals } from "../tasks/variants.js";
import { type Answer, BALANCE_FIELDS, INVOICE_FIELDS } from "./answer-form.js";

/** The part of a task that its key follows from. */
export type Solvable = Pick<KeyedTask, "family" | "scenario" | "facts" | "bill" | "review" | "variants">;

export const netOf = (bill: Bill): bigint => sum(invoicesOf(bill).map(({ net }) => unitsOf(net)));

/** A bill's fields, by the names that `discrepancies` uses. */
function fieldsOf(bill: Bill): Map<string, unknown> {
  if (!("periods" in bill)) return new Map(INVOICE_FIELDS.map((field) => [field, bill[field]]));
  const fields = bill.periods.flatMap((period, index) =>
    [...INVOICE_FIELDS, ...BALANCE_FIELDS].map((field) => [`periods[${index}].${field}`, period[field]] as const),
  );
  return new Map<string, unknown>([...fields, ["total_due", bill.total_due]]);
}

export function differingFields(bill: Bill, other: Bill): string[] {
  const [fields, otherFields] = [fieldsOf(bill), fieldsOf(other)];
  const names = new Set([...fields.keys(), ...otherFields.keys()]);
  return [...names].filter((name) => !sameJson(fields.get(name), otherFields.get(name)));
}

/** The fields in which the output under review differs from `bill`. */
export function discrepanciesOf(bill: Bill, shown: Bill, task: Solvable): string[] {
  if (!showsTotals(task)) return differingFields(bill, shown);
  const [totals, shownTotals] = [totalsOf(bill, task.facts.decimals), totalsOf(shown, task.facts.decimals)];
  return Object.entries(totals).flatMap(([field, amount]) =>
    amount === Reflect.get(shownTotals, field) ? [] : [field],
  );
}

/** The answer of someone who holds `bill` to be right, and blames these rules if the output shown is another. */
export function answerFrom(task: Solvable, bill: Bill, blamed: readonly string[]): Answer {
  if (!task.review) return bill;
  const { shown } = task.review;
  const discrepancies = discrepanciesOf(bill, shown, task);
  return {
    verdict: discrepancies.length === 0 ? "correct" : "incorrect",
    discrepancies,
    violated_rules: discrepancies.length === 0 ? [] : blamed,
    corrected: bill,
    ...(task.family === "C" && { adjustment: formatDecimal(netOf(bill) - netOf(shown), task.facts.decimals) }),
  };
}

export const keyOf = (task: Solvable): Answer => answerFrom(task, task.bill, rulesOf(task.review?.bugs ?? []));
