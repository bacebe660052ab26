import { type Bill, invoicesOf } from "../../billing/bill.js";
import type { Bug } from "../../billing/bugs/bug.js";
import { BUGS } from "../../billing/bugs/catalogue.js";
import { bugSetsBehind } from "../../billing/bugs/search.js";
import { formatDay, localDay } from "../../billing/oracle/calendar.js";
import { ruleNumber } from "../../billing/rulebook/rulebook.js";
import type { Explanation, FieldComparison, Mistake, Timeline } from "../../kit/index.js";
import { parseReply } from "../../kit/index.js";
import { type Answer, answerSchema, billIn, formOf } from "./grading/answer-form.js";
import { gradeReply } from "./grading/grade.js";
import { keyOf } from "./grading/key.js";
import { workedSolution } from "./solution.js";
import type { KeyedTask } from "./tasks/generate.js";
import { bites } from "./tasks/planting.js";

const MOST_BUGS_NAMED = 2;
/** These follow from the other fields, so they are listed after them and are seldom the first to go wrong. */
const CONCLUSIONS = ["decision", "reason_codes", "amount_due", "balance", "discrepancies", "verdict", "violated_rules"];
const UNORDERED_LISTS = ["reason_codes", "discrepancies", "violated_rules"];

/** The rules whose bugs would alter this task's result, and those that every result rests on. */
export function rulesTested({ facts, bill }: KeyedTask): string[] {
  const invoices = invoicesOf(bill);
  const kinds = new Set(invoices.flatMap(({ changes }) => changes.map(({ kind }) => kind)));
  const rules = new Set(["R1", "R3", "R9", "R19"]);
  if (invoices.some(({ lines }) => lines.length > 0)) rules.add("R5");
  if (kinds.has("start") || kinds.has("cancellation")) rules.add("R20");
  if (kinds.has("unprorated")) rules.add("R21");
  if (facts.statement) rules.add("R22");
  for (const bug of BUGS) if (!rules.has(bug.rule) && bites(bug, facts, bill)) rules.add(bug.rule);
  return [...rules].sort((a, b) => ruleNumber(a) - ruleNumber(b));
}

function flatten(value: unknown, path: string, name: string): [path: string, text: string][] {
  if (typeof value !== "object" || value === null) return [[path, String(value)]];
  if (Array.isArray(value)) {
    if (UNORDERED_LISTS.includes(name)) return [[path, [...new Set(value)].sort().join(", ")]];
    return value.flatMap((item, index) => flatten(item, `${path}[${index}]`, ""));
  }
  return Object.entries(value)
    .sort(([a], [b]) => CONCLUSIONS.indexOf(a) - CONCLUSIONS.indexOf(b))
    .flatMap(([key, member]) => flatten(member, path ? `${path}.${key}` : key, key));
}

/** In the order in which one works them out. What only the answer has comes after its nearest shared field. */
function compareFields(answer: Answer | undefined, key: Answer): FieldComparison[] {
  const given = new Map(answer ? flatten(answer, "", "") : []);
  const right = new Map(flatten(key, "", ""));
  const extrasAfter = new Map<string, FieldComparison[]>();
  let extras: FieldComparison[] = [];
  for (const [path, text] of given) {
    if (right.has(path)) {
      extras = [];
      extrasAfter.set(path, extras);
    } else {
      extras.push({ path, answer: text, key: null });
    }
  }
  return [...right].flatMap(([path, text]) => [
    { path, answer: given.get(path) ?? null, key: text },
    ...(extrasAfter.get(path) ?? []),
  ]);
}

/** The smallest sets of known bugs that give these numbers. None if the numbers are right, or if no set gives them. */
function accountsFor(bill: Bill, task: KeyedTask): (readonly Bug[])[] {
  if (invoicesOf(bill).length !== invoicesOf(task.bill).length) return [];
  const sets = bugSetsBehind(bill, task.facts, MOST_BUGS_NAMED);
  const fewest = Math.min(...sets.map((bugs) => bugs.length));
  return sets.filter((bugs) => bugs.length === fewest && fewest > 0);
}

function timelineOf({ bill, facts, scenario }: KeyedTask): Timeline {
  const invoices = invoicesOf(bill);
  const changes = invoices
    .flatMap((invoice) => invoice.changes)
    .map(({ id, date, kind }) => ({ date, label: id, kind }));
  const voided = facts.records
    .filter((record) => record.voided)
    .map(({ id, at }) => ({ date: formatDay(localDay(facts.zone, at)), label: id, kind: "voided" }));
  const trial = scenario.trial_last_day ? [{ date: scenario.trial_last_day, label: "trial", kind: "last day" }] : [];
  return {
    periods: invoices.map(({ period: { start, end } }) => ({ start, end })),
    events: [...changes, ...voided, ...trial].sort((a, b) => Date.parse(a.date) - Date.parse(b.date)),
  };
}

export function diagnose(task: KeyedTask, reply: string): Explanation {
  const parsed = parseReply(reply, answerSchema(formOf(task)));
  const answer = "answer" in parsed ? parsed.answer : undefined;
  const fields = compareFields(answer, keyOf(task));
  const context = {
    rules: rulesTested(task),
    fields,
    worked_solution: workedSolution(task),
    timeline: timelineOf(task),
  };
  if ("failure" in parsed) return { summary: `unreadable: ${parsed.failure}`, mistakes: [], ...context };
  if (gradeReply(task, reply).exact) return { summary: "correct", mistakes: [], ...context };

  const accounts = accountsFor(billIn(parsed.answer), task);
  const mistakes = accounts.flatMap((bugs, index) =>
    bugs.map(({ name, did, rule }): Mistake => {
      return { name, description: did, rule, count: 1, ...(accounts.length > 1 && { alternative: index }) };
    }),
  );
  const told = accounts.map((bugs) => bugs.map(({ did, rule }) => `${did}, ${rule}`).join(" and "));
  const firstWrong = fields.find((field) => field.answer !== field.key);
  return { summary: told.join("; or ") || "unexplained", mistakes, first_wrong_field: firstWrong?.path, ...context };
}
