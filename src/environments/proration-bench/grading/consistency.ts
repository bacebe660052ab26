import { type Bill, type Invoice, invoicesOf, sameJson } from "../../../billing/bill.js";
import { moneySteps } from "../../../billing/oracle/money-steps.js";
import { sum } from "../../../core/money.js";
import { type Answer, billIn, type Review } from "./answer-form.js";
import { unitsOf } from "./key.js";

const addsUp = (total: string, parts: readonly string[]): boolean => unitsOf(total) === sum(parts.map(unitsOf));

function invoiceConflict({ decision, changes, lines, net }: Invoice): string | undefined {
  if (!lines.every(({ gross, discount, tax, total }) => addsUp(total, [gross, discount, tax]))) {
    return "a line's total is not its gross + discount + tax";
  }
  const totals = lines.map(({ total }) => total);
  if (!addsUp(net, totals)) return "net is not the sum of the lines";
  if (decision !== moneySteps.decision(unitsOf(net), changes)) return "the decision does not follow from the net";
  return undefined;
}

function reviewConflict(
  { verdict, discrepancies, violated_rules, corrected }: Review,
  shown: Bill,
): string | undefined {
  const findsFault = verdict === "incorrect";
  if (findsFault !== discrepancies.length > 0) return "the verdict does not follow from the discrepancies";
  if (findsFault !== violated_rules.length > 0) return "the verdict does not follow from the violated rules";
  if (findsFault === sameJson(corrected, shown)) return "the verdict does not follow from the corrected result";
  return undefined;
}

/** How an answer contradicts itself, if it does. Such an answer hedges between results, and earns nothing. */
export function conflictIn(answer: Answer, shown: Bill | undefined): string | undefined {
  const conflict = invoicesOf(billIn(answer)).map(invoiceConflict).find(Boolean);
  return conflict ?? ("verdict" in answer && shown ? reviewConflict(answer, shown) : undefined);
}
