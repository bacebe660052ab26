import type { Scenario } from "../../../billing/scenario.js";
import { jsonText } from "./json-text.js";

const LEGEND =
  "Subscription export. `price` is per seat and period, `downgrades` is the account's downgrade setting, `start` is the starting state, and `changes` holds the records.";

/** The policy is left out: the model must read it in the rulebook. */
export function renderExport({ policy: _, ...facts }: Scenario, customer: string): string {
  const unprorated = facts.changes.some(({ prorate }) => prorate === false);
  const legend = unprorated ? `${LEGEND} \`"prorate": false\` marks a change made without proration.` : LEGEND;
  return `${legend}\n\n\`\`\`json\n${jsonText({ customer, ...facts })}\n\`\`\``;
}
