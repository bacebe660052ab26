import type { BillingPolicy } from "../../../billing/billing-policy.js";
import { withBugs } from "../../../billing/bugs/bug.js";
import { BUGS } from "../../../billing/bugs/catalogue.js";
import { factsOf } from "../../../billing/oracle/facts.js";
import { primaryBill } from "../../../billing/oracle/oracle.js";
import type { Scenario } from "../../../billing/scenario.js";
import { BoundedCache } from "../../../core/bounded-cache.js";
import { inAnswerTags } from "../../../kit/index.js";
import type { AnswerForm } from "../grading/answer-form.js";
import { policyText, taggedKey, workedSteps } from "../solution.js";
import { userMessage } from "./user.js";

/** Needs only the rules of level 1. Its two plans have names that no task uses. */
export const PLAIN_EXAMPLE: Scenario = {
  currency: "USD",
  timezone: "UTC",
  anchor: "2024-01-01",
  tax_percent: "25",
  downgrades: "credit",
  plans: [
    { id: "small", interval: "month", price: "10.00" },
    { id: "large", interval: "month", price: "15.00" },
  ],
  start: { plan: "small", seats: 1 },
  changes: [{ id: "c1", at: "2024-03-12T09:30:00Z", plan: "large" }],
};

export const USUAL_EXAMPLE: Scenario = {
  ...PLAIN_EXAMPLE,
  timezone: "America/Chicago",
  coupons: [{ id: "HELLO", percent_off: "10", plans: ["large"] }],
  start: { plan: "small", seats: 2 },
  changes: [{ id: "c1", at: "2024-03-13T01:30:00+02:00", plan: "large" }],
};

/** Only the usual example can be shown as a review, since this bug needs a coupon. */
const EXAMPLE_BUGS = BUGS.filter(({ name }) => name === "skips-coupons");
const EXAMPLE_FAMILY = { calculation: "A", review: "B", reconciliation: "C" } as const;

/** Solved by the oracle, so that it cannot contradict the rulebook. */
function solve(example: Scenario, policy: BillingPolicy, { job, statement, totalsOnly }: AnswerForm) {
  const scenario = { ...example, policy, ...(statement && { statement: { periods: 2, opening_balance: "5.00" } }) };
  const facts = factsOf(scenario);
  const review =
    job === "calculation" ? undefined : { bugs: EXAMPLE_BUGS, shown: primaryBill(facts, withBugs(EXAMPLE_BUGS)) };
  const variants = totalsOnly ? (["totals"] as const) : [];
  const task = { family: EXAMPLE_FAMILY[job], variants, scenario, facts, bill: primaryBill(facts), review };
  const question = userMessage({ ...task, rendering: "ledger", wordingSeed: 0 });
  // The shortest prompts have room only for its answer.
  if (example === PLAIN_EXAMPLE) return { question, reply: inAnswerTags(JSON.stringify(task.bill)) };
  return { question, reply: `${workedSteps(task)}\n\n${taggedKey(task)}` };
}

/** Room for each form of answer under each policy that solves an example differently. */
const solved = new BoundedCache<string, ReturnType<typeof solve>>(1024);

export function workedExample(example: Scenario, policy: BillingPolicy, form: AnswerForm, preamble = ""): string {
  // One upgrade from an anchor on the 1st comes out alike whatever the other options are.
  const { time_unit, divisor, change_day, line_rounding, tax_rounding } = policy;
  const options = [time_unit, divisor, change_day, line_rounding, tax_rounding];
  const key = [example === PLAIN_EXAMPLE, form.job, form.statement, form.totalsOnly, ...options].join();
  const { question, reply } = solved.get(key, () => solve(example, policy, form));
  return `# Worked example\n\n${preamble}${question}\n\n## Solution\n\n${policyText(policy)}${reply}`;
}
