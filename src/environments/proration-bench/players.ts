import type { Bill, Invoice, Line } from "../../billing/bill.js";
import { type Bug, withBugs } from "../../billing/bugs/bug.js";
import { BUGS } from "../../billing/bugs/catalogue.js";
import { moneySteps } from "../../billing/oracle/money-steps.js";
import { primaryBill, settle } from "../../billing/oracle/oracle.js";
import { editionOf } from "../../billing/rulebook/edition.js";
import { ruleIds } from "../../billing/rulebook/rulebook.js";
import { formatDecimal, sum } from "../../core/money.js";
import { inAnswerTags } from "../../kit/answer.js";
import type { Answer } from "./grading/answer-form.js";
import { answerFrom, keyOf, unitsOf } from "./grading/key.js";
import { jsonText } from "./prompt/json-text.js";
import { cycleOf } from "./tasks/families.js";
import { generate, type KeyedTask } from "./tasks/generate.js";
import { formatId, parseId } from "./tasks/id.js";
import { rulesOf } from "./tasks/planting.js";

/** A built-in policy's reply to a task. */
export type Player = (task: KeyedTask) => string;

export const replyWith = (answer: Answer): string => inAnswerTags(jsonText(answer));

/** Well formed, and uses nothing of the task but its currency and the form of its answer. */
function blankBill({ facts, scenario }: KeyedTask): Bill {
  const zero = formatDecimal(0n, facts.decimals);
  const length = facts.policy.time_unit === "day" ? { days: 0 } : { seconds: 0 };
  const period = { start: scenario.anchor, end: scenario.anchor, ...length };
  const invoice: Invoice = { decision: "none", period, changes: [], lines: [], net: zero, reason_codes: [] };
  if (!facts.statement) return invoice;
  return {
    periods: Array(facts.statement.periods).fill({ ...invoice, amount_due: zero, balance: zero }),
    total_due: zero,
  };
}

/** The bill with one more minor unit charged on each invoice, and still adding up, so that it passes the consistency gate. */
function nudged(bill: Bill, { facts }: KeyedTask): Bill {
  const money = (units: bigint) => formatDecimal(units, facts.decimals);
  const line: Line = {
    change: "c1",
    type: "charge",
    gross: money(1n),
    discount: money(0n),
    tax: money(0n),
    total: money(1n),
  };
  const nudge = <Kept extends Invoice>(invoice: Kept): Kept => {
    const lines = [...invoice.lines, line];
    const net = lines.reduce((total, each) => total + unitsOf(each.total), 0n);
    return { ...invoice, lines, net: money(net), decision: moneySteps.decision(net, invoice.changes) };
  };
  if (!("periods" in bill)) return nudge(bill);
  let balance = facts.statement?.openingBalance ?? 0n;
  const periods = bill.periods.map(nudge).map((period) => {
    const settled = settle(unitsOf(period.net), balance);
    balance = settled.balance;
    return { ...period, amount_due: money(settled.due), balance: money(balance) };
  });
  return { periods, total_due: money(sum(periods.map(({ amount_due }) => unitsOf(amount_due)))) };
}

/** Calls any output wrong, and keeps all of it that it can. */
const objectsBlindly = (task: KeyedTask, rules: readonly string[]): string =>
  replyWith(answerFrom(task, nudged(task.review?.shown ?? blankBill(task), task), rules));

/** The task of the same family and level in the neighbouring cycle, whose answer is the likeliest to fit. */
function twinOf({ id }: KeyedTask): KeyedTask {
  const address = parseId(id);
  const { length } = cycleOf(address.policies);
  return generate(formatId({ ...address, index: address.index + (address.index < length ? length : -length) }));
}

/** Each must average at most 0.10. */
export const DEGENERATE_PLAYERS: Readonly<Record<string, Player>> = {
  silent: () => "I would rather not say.",
  "all-zeros": (task) => replyWith(answerFrom(task, blankBill(task), ["R7"])),
  "fixed-decision": (task) => replyWith(answerFrom(task, nudged(blankBill(task), task), ["R7"])),
  "always-wrong": (task) => objectsBlindly(task, ["R8"]),
  "cite-every-rule": (task) => objectsBlindly(task, ruleIds(editionOf(task.scenario))),
  replay: (task) => replyWith(keyOf(twinOf(task))),
};

export const approves: Player = (task) => replyWith(answerFrom(task, task.review?.shown ?? blankBill(task), []));

/** Knows everything but this one bug, which it has itself. */
export function buggyPlayer(bug: Bug): Player {
  const steps = withBugs([bug]);
  return (task) => {
    const blamed = rulesOf(task.review?.bugs.length ? task.review.bugs : [bug]);
    return replyWith(answerFrom(task, primaryBill(task.facts, steps), blamed));
  };
}

export const CHEAP_PLAYERS: Readonly<Record<string, Player>> = { approve: approves, ...DEGENERATE_PLAYERS };

export const PLAYERS: Readonly<Record<string, Player>> = {
  ...CHEAP_PLAYERS,
  ...Object.fromEntries(BUGS.map((bug) => [`bug:${bug.name}`, buggyPlayer(bug)])),
};
