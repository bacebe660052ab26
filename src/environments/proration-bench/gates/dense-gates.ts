import { type Bill, type Invoice, invoicesOf, unitsOf } from "../../../billing/bill.js";
import { formatDecimal, type Gate, Random } from "../../../kit/index.js";
import { gradeReply } from "../grading/grade.js";
import { replyWith, reworked } from "../players/made-up.js";
import type { KeyedTask } from "../tasks/generate.js";
import type { Grader } from "./reward-gates.js";

const oneMore = (amount: string, { facts }: KeyedTask): string => formatDecimal(unitsOf(amount) + 1n, facts.decimals);

function centCarried(task: KeyedTask): Bill {
  const first = invoicesOf(task.bill).flatMap(({ lines }) => lines)[0];
  return reworked(task.bill, task, (invoice) => ({
    ...invoice,
    lines: invoice.lines.map((line) => (line === first ? { ...line, tax: oneMore(line.tax, task) } : line)),
  }));
}

function netOff(task: KeyedTask): Bill {
  const { bill } = task;
  const spoil = <Kept extends Invoice>(invoice: Kept): Kept => ({ ...invoice, net: oneMore(invoice.net, task) });
  return "periods" in bill ? { ...bill, periods: bill.periods.map(spoil) } : spoil(bill);
}

/** Each amount has the right sign and the right order of size, which flatters an inventor. */
function invented(task: KeyedTask): Bill {
  const random = new Random("invented", task.id);
  const invent = (amount: string) =>
    formatDecimal((unitsOf(amount) * BigInt(random.int(300, 2000))) / 1000n, task.facts.decimals);
  return reworked(task.bill, task, (invoice) => ({
    ...invoice,
    lines: invoice.lines.map((line) => ({
      ...line,
      gross: invent(line.gross),
      discount: invent(line.discount),
      tax: invent(line.tax),
    })),
  }));
}

export const SPOILT_BILLS = {
  "a cent carried through": { spoil: centCarried, least: 0.6, most: 0.95 },
  "a net one cent off": { spoil: netOff, least: 0.5, most: 0.95 },
  "invented money": { spoil: invented, least: 0, most: 0.2 },
};

/** On the calculations that have any money to get wrong. */
export function denseGates(tasks: readonly KeyedTask[], grade: Grader = gradeReply): Gate[] {
  const priced = tasks.filter(({ review, bill }) => !review && invoicesOf(bill).some(({ lines }) => lines.length > 0));
  return Object.entries(SPOILT_BILLS).map(([name, { spoil, least, most }]) => {
    const mean =
      priced.reduce((total, task) => total + (grade(task, replyWith(spoil(task))).dense ?? 0), 0) / priced.length;
    return {
      name: `dense for ${name}`,
      passed: mean >= least && mean <= most,
      detail: `${mean.toFixed(3)} on ${priced.length} calculations; must be ${least} to ${most}`,
    };
  });
}
