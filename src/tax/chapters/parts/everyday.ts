import type { Draft } from "../draft.js";
import { continuingTuition, educatorExpenses, studentLoans, undergraduateTuition } from "./credits.js";
import { stateRefund, unemployment } from "./forms-1099.js";
import { collegeStudent } from "./people.js";

const OLD_ENOUGH_FOR_A_STUDENT = 42;

/** Papers of the early chapters, whose lines a held-out set would otherwise grade too seldom. */
export function someEverydayPapers(draft: Draft): void {
  const { claimedAsDependent, taxpayer, w2s } = draft.household;
  if (claimedAsDependent) return;
  draft.perhaps(0.2, stateRefund);
  if (w2s.length === 0) return;
  draft.perhaps(0.1, () => unemployment(draft, draft.between(600, 4_000)));
  draft.perhaps(0.12, studentLoans);
  if (draft.household.educatorExpenses.length === 0) draft.perhaps(0.08, educatorExpenses);
  draft.perhaps(0.08, continuingTuition);
  if (taxpayer.age >= OLD_ENOUGH_FOR_A_STUDENT)
    draft.perhaps(0.12, () => undergraduateTuition(draft, collegeStudent(draft)));
}
