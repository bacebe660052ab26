import type { Edition } from "../../../billing/rulebook/edition.js";
import { renderRulebook } from "../../../billing/rulebook/rulebook.js";
import type { AnswerForm } from "../grading/answer-form.js";
import { answerGuide, formattingRules } from "./answer-guide.js";
import { USUAL_EXAMPLE, workedExample } from "./example.js";

const ROLE =
  "You work in a software company's billing team. You are given a customer's subscription, the price list, any coupons, and the changes that they made. Apply the rulebook below exactly, also where other billing systems would do otherwise.";

export function systemMessage(edition: Edition, form: AnswerForm, submitTool: boolean): string {
  return [
    ROLE,
    renderRulebook(edition),
    answerGuide(edition, form),
    formattingRules(form.job, submitTool),
    workedExample(USUAL_EXAMPLE, edition.policy, form),
  ].join("\n\n");
}
