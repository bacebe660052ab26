import { InputError } from "../core/errors.js";
import { wholeDollars } from "./amount.js";
import { linesOf } from "./catalogue/index.js";
import { checkHousehold } from "./household/check.js";
import type { Household } from "./household/index.js";
import { fillForms } from "./return.js";
import { COMMON_RULES, type RuleId, SCHEDULE_1A_RULES, WIDE_RULES, WIDE_SCHEDULE_1A_RULES } from "./rule-list.js";
import type { Scope } from "./scope.js";

export type { RuleId };

/** The rules that returns in this scope can meet. */
export function rulesOf({ law, wide }: Scope): RuleId[] {
  return Object.keys({
    ...COMMON_RULES,
    ...(law.schedule1A && SCHEDULE_1A_RULES),
    ...(wide && WIDE_RULES),
    ...(wide && law.schedule1A && WIDE_SCHEDULE_1A_RULES),
  }) as RuleId[];
}

/** The rules without any one of which a graded line of this return would be another number of dollars. */
export function decidingRules(household: Household, scope: Scope): RuleId[] {
  const { law, arithmetic } = scope;
  checkHousehold(household, law.year);
  const met = new Set<RuleId>();
  const forms = fillForms(household, law, arithmetic, (rule, condition) => {
    if (condition) met.add(rule);
    return condition;
  });
  const graded = linesOf(scope).filter((line) => line.isGraded({ household, forms }));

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
  return rulesOf(scope).filter((id) => met.has(id) && decides(id));
}
