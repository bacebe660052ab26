import { InputError } from "../core/errors.js";
import { wholeDollars } from "./amount.js";
import { type Arithmetic, FORMULA } from "./arithmetic.js";
import { LINES } from "./catalogue/index.js";
import { checkHousehold } from "./household/check.js";
import type { Household } from "./household/index.js";
import type { Law } from "./law/index.js";
import { fillForms } from "./return.js";
import { RULE_DESCRIPTIONS, type RuleId } from "./rule-list.js";

export type { RuleId };

export const RULES: readonly { readonly id: RuleId; readonly description: string }[] = (
  Object.keys(RULE_DESCRIPTIONS) as RuleId[]
).map((id) => ({ id, description: RULE_DESCRIPTIONS[id] }));

/** The rules without any one of which a graded line of this return would be another number of dollars. */
export function decidingRules(household: Household, law: Law, arithmetic: Arithmetic = FORMULA): RuleId[] {
  checkHousehold(household, law.year);
  const met = new Set<RuleId>();
  const forms = fillForms(household, law, arithmetic, (rule, condition) => {
    if (condition) met.add(rule);
    return condition;
  });
  const graded = LINES.filter((line) => line.isGraded({ household, forms }));

  const decides = (waived: RuleId): boolean => {
    try {
      const without = fillForms(household, law, arithmetic, (rule, condition) => condition && rule !== waived);
      return graded.some(({ value }) => wholeDollars(value(without)) !== wholeDollars(value(forms)));
    } catch (error) {
      // Without the rule, the return would need a form that it does not need now.
      if (error instanceof InputError) return true;
      throw error;
    }
  };
  return RULES.map(({ id }) => id).filter((id) => met.has(id) && decides(id));
}
