import { type Bill, type Invoice, invoicesOf, type Statement, unitsOf } from "../../../billing/bill.js";
import { moneySteps } from "../../../billing/oracle/money-steps.js";
import { settle } from "../../../billing/oracle/oracle.js";
import { max, sum } from "../../../kit/index.js";
import { type Answer, billIn, type Review } from "./answer-form.js";
import { discrepanciesOf, type Solvable } from "./key.js";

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

/** Goes by the opening balance that the first period implies: to misread the real one is a mistake, not a conflict. */
function statementConflict({ periods, total_due }: Statement): string | undefined {
  let carried: bigint | undefined;
  for (const period of periods) {
    const net = unitsOf(period.net);
    const due = unitsOf(period.amount_due);
    const balance = unitsOf(period.balance);
    const settled = settle(net, carried ?? max(0n, net - due + balance));
    if (due !== settled.due || balance !== settled.balance) {
      return "a period's amount_due and balance do not follow from its net and the balance before it";
    }
    carried = balance;
  }
  const amountsDue = periods.map(({ amount_due }) => amount_due);
  return addsUp(total_due, amountsDue) ? undefined : "total_due is not the sum of the amounts due";
}

function billConflict(bill: Bill): string | undefined {
  const conflict = invoicesOf(bill).map(invoiceConflict).find(Boolean);
  return conflict ?? ("periods" in bill ? statementConflict(bill) : undefined);
}

function reviewConflict(
  { verdict, discrepancies, violated_rules, corrected, adjustment }: Review,
  shown: Bill,
  task: Solvable,
): string | undefined {
  const findsFault = verdict === "incorrect";
  if (findsFault !== discrepancies.length > 0) return "the verdict does not follow from the discrepancies";
  if (findsFault !== violated_rules.length > 0) return "the verdict does not follow from the violated rules";
  const differs = discrepanciesOf(corrected, shown, task).length > 0;
  if (findsFault !== differs) return "the verdict does not follow from the corrected result";
  if (adjustment === undefined) return undefined;
  const adjusts = unitsOf(adjustment) !== 0n;
  if (adjusts && !findsFault) return "the adjustment does not follow from the verdict";
  if (!adjusts && discrepancies.includes("net")) return "the adjustment does not follow from the discrepancies";
  return undefined;
}

/** How an answer contradicts itself, if it does. Such an answer hedges between results, and earns nothing. */
export function conflictIn(answer: Answer, task: Solvable): string | undefined {
  const conflict = billConflict(billIn(answer));
  return conflict ?? ("verdict" in answer && task.review ? reviewConflict(answer, task.review.shown, task) : undefined);
}
