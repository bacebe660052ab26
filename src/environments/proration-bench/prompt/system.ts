import { withBugs } from "../../../billing/bugs/bug.js";
import { BUGS } from "../../../billing/bugs/catalogue.js";
import { factsOf } from "../../../billing/oracle/facts.js";
import { primaryBill } from "../../../billing/oracle/oracle.js";
import type { Edition } from "../../../billing/rulebook/edition.js";
import { renderRulebook } from "../../../billing/rulebook/rulebook.js";
import type { Scenario } from "../../../billing/scenario.js";
import type { AnswerForm } from "../grading/answer-form.js";
import { workedReply } from "../solution.js";
import { answerGuide, formattingRules } from "./answer-guide.js";
import { userMessage } from "./user.js";

type Job = AnswerForm["job"];

const ROLE =
  "You work in a software company's billing team. You are given a customer's subscription, the price list, any coupons, and the changes that they made. Apply the rulebook below exactly, also where other billing systems would do otherwise.";

/** Its two plans have names that no task uses. */
const EXAMPLE: Scenario = {
  currency: "USD",
  timezone: "America/Chicago",
  anchor: "2024-01-01",
  tax_percent: "25",
  downgrades: "credit",
  plans: [
    { id: "small", interval: "month", price: "10.00" },
    { id: "large", interval: "month", price: "15.00" },
  ],
  coupons: [{ id: "HELLO", percent_off: "10", plans: ["large"] }],
  start: { plan: "small", seats: 2 },
  changes: [{ id: "c1", at: "2024-03-13T01:30:00+02:00", plan: "large" }],
};
const EXAMPLE_FAMILY = { calculation: "A", review: "B", reconciliation: "C" } as const;
const EXAMPLE_BUGS = BUGS.filter(({ name }) => name === "skips-coupons");

/** Solved by the oracle under the task's own policy, so that it cannot contradict the rulebook. */
function workedExample({ policy, statement }: Edition, job: Job): string {
  const scenario = { ...EXAMPLE, policy, ...(statement && { statement: { periods: 2, opening_balance: "5.00" } }) };
  const facts = factsOf(scenario);
  const review =
    job === "calculation" ? undefined : { bugs: EXAMPLE_BUGS, shown: primaryBill(facts, withBugs(EXAMPLE_BUGS)) };
  const example = { family: EXAMPLE_FAMILY[job], scenario, facts, bill: primaryBill(facts), review };
  const question = userMessage({ ...example, rendering: "ledger", wordingSeed: 0 });
  return `# Worked example\n\n${question}\n\n## Solution\n\n${workedReply(example)}`;
}

const defaultPrompts = new Map<string, string>();

export function systemMessage(edition: Edition, job: Job, submitTool: boolean): string {
  const render = () =>
    [
      ROLE,
      renderRulebook(edition),
      answerGuide(edition, job),
      formattingRules(job, submitTool),
      workedExample(edition, job),
    ].join("\n\n");
  if (edition.extended) return render();
  const key = `${job} ${submitTool}`;
  const prompt = defaultPrompts.get(key) ?? render();
  defaultPrompts.set(key, prompt);
  return prompt;
}
