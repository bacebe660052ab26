/** The rulebook in few words, cut down to some topics. Each rule says what the full one of its number says. */
import { ruleNumber } from "../rulebook.js";
import { calendarRules } from "./calendar-rules.js";
import type { BriefEdition } from "./edition.js";
import { moneyRules } from "./money-rules.js";
import { treatmentRules } from "./treatment-rules.js";

export function renderBriefRulebook(edition: BriefEdition): string {
  const rules = { ...calendarRules(edition), ...moneyRules(edition), ...treatmentRules(edition) };
  const paragraphs = Object.entries(rules)
    .toSorted(([a], [b]) => ruleNumber(a) - ruleNumber(b))
    .map(([id, sentences]) => [id, sentences.filter(Boolean).join(" ")])
    .flatMap(([id, text]) => (text ? [`${id}. ${text}`] : []));
  const terms = `A state is a plan and seats. Its price, for a whole period, is the price per seat × seats${edition.intricacies ? ", or as in R16" : ""}.`;
  return [...(edition.downgrades ? [terms] : []), ...paragraphs].join("\n");
}
