/** What the shipped corpus puts to the test in each split: all that the outside engines can vouch for. */
import { LINES } from "../../../tax/catalogue/index.js";
import { UNSAMPLED_LINES, UNSAMPLED_RULES } from "../../../tax/chapters/outside-gaps.js";
import { RULES } from "../../../tax/rules.js";

export const CORPUS_RULES = RULES.map(({ id }) => id).filter((id) => !UNSAMPLED_RULES.includes(id));

/** The lines that SPEC.md lists. */
export const GRADABLE_LINES = LINES.filter(({ id }) => !UNSAMPLED_LINES.includes(id));

export const COVERED_TRAITS: readonly string[] = [...CORPUS_RULES, ...GRADABLE_LINES.map(({ id }) => id)];
