/** What the shipped corpus puts to the test in each split: all that the outside engines can vouch for. */

import { linesOf } from "../../../tax/catalogue/index.js";
import { UNSAMPLED_LINES, UNSAMPLED_RULES } from "../../../tax/chapters/outside-gaps.js";
import { rulesOf } from "../../../tax/rules.js";
import { isNarrow, type Scope } from "../../../tax/scope.js";
import { DEFAULT_SCOPE } from "../scope.js";

export const CORPUS_RULES = rulesOf(DEFAULT_SCOPE).filter((id) => !UNSAMPLED_RULES.includes(id));

/** The lines that SPEC.md lists. */
export const gradableLines = (scope: Scope) =>
  linesOf(scope).filter(({ baseId }) => !(isNarrow(scope) && UNSAMPLED_LINES.includes(baseId)));

export const GRADABLE_LINES = gradableLines(DEFAULT_SCOPE);

export const COVERED_TRAITS: readonly string[] = [...CORPUS_RULES, ...GRADABLE_LINES.map(({ id }) => id)];
