import type { Bill } from "../../../billing/bill.js";
import { totalsOf } from "../../../billing/totals.js";
import { Random } from "../../../kit/index.js";
import type { Family } from "../tasks/families.js";
import type { KeyedTask } from "../tasks/generate.js";
import { showsTotals } from "../tasks/variants.js";
import { jsonText } from "./json-text.js";
import { renderExport } from "./render-export.js";
import { renderLedger } from "./render-ledger.js";
import { renderTicket } from "./render-ticket.js";

const RENDERERS = { json: renderExport, ticket: renderTicket, ledger: renderLedger };
const NAME_STARTS = [
  "Alder",
  "Brindle",
  "Cobalt",
  "Dunlin",
  "Ember",
  "Fennel",
  "Garnet",
  "Heron",
  "Juniper",
  "Kestrel",
];
const NAME_ENDS = ["field", "brook", "gate", "wick", "mere", "stone"];
const TRADES = ["Labs", "Logistics", "Studio", "Foods", "Analytics", "Clinics", "Robotics", "Books"];

const QUESTIONS: Readonly<Record<Family, string>> = {
  A: "Prorate this change. Which lines does it put on the invoice, and what do they come to?",
  B: "Validate this draft before it is sent. Is it correct?",
  C: "Reconcile the issued invoice with the rulebook. What adjustment, if any, is due?",
  D: "Do we invoice the customer, credit them, defer, or do nothing? Give the full result behind your decision.",
  E: "This output is known to be wrong. Diagnose it: which rules did the system violate?",
  F: "Work through this history in order. How is each change treated, and what is the net?",
  G: "Audit this output. Is it correct? If not, cite each rule that it violates, and correct it.",
  H: "This account was flagged as an edge case. Apply the rulebook to the letter and give the full result.",
};
const STATEMENT_QUESTION = "Draw up the statement, period by period. What is due in all?";

const OUTPUT_HEADINGS: Partial<Record<Family, string>> = {
  B: "The billing system's draft invoice:",
  C: "The invoice that was issued:",
};

type Asked = Pick<KeyedTask, "variants" | "family" | "rendering" | "wordingSeed" | "scenario" | "facts" | "review">;

function outputText(shown: Bill, task: Asked): string {
  const heading = OUTPUT_HEADINGS[task.family] ?? "The billing system's output:";
  if (showsTotals(task))
    return `${heading.replace(":", ", in totals:")} ${jsonText(totalsOf(shown, task.facts.decimals))}`;
  if (task.variants.includes("compact")) return `${heading}\n${JSON.stringify(shown)}`;
  return `${heading}\n\n\`\`\`json\n${jsonText(shown)}\n\`\`\``;
}

export function userMessage(task: Asked): string {
  const { family, scenario, review } = task;
  const random = new Random("wording", task.wordingSeed);
  const customer = `${random.pick(NAME_STARTS)}${random.pick(NAME_ENDS)} ${random.pick(TRADES)}`;
  return [
    RENDERERS[task.rendering](scenario, customer, random),
    review && outputText(review.shown, task),
    scenario.statement && !review ? STATEMENT_QUESTION : QUESTIONS[family],
  ]
    .filter(Boolean)
    .join("\n\n");
}
