import { InputError } from "../../core/errors.js";
import type { Random } from "../../core/random.js";
import { wholeDollars } from "../amount.js";
import type { Household } from "../household/index.js";
import { computeReturn } from "../return.js";
import type { Scope } from "../scope.js";
import type { Chapter, Profile } from "./chapter.js";
import { Draft } from "./draft.js";
import { isNearHalfDollar, isNearStep } from "./float-safety.js";
import { OUTSIDE_GAPS } from "./outside-gaps.js";
import { SINGLE_W2 } from "./profiles/01-single-w2.js";
import { JOINT } from "./profiles/02-joint.js";
import { DEPENDENTS } from "./profiles/03-dependents.js";
import { FORMS_1099 } from "./profiles/04-forms-1099.js";
import { ITEMIZED } from "./profiles/05-itemized.js";
import { CAPITAL_GAINS } from "./profiles/06-capital-gains.js";
import { SELF_EMPLOYMENT } from "./profiles/07-self-employment.js";
import { PASS_THROUGH } from "./profiles/08-pass-through.js";
import { CREDITS } from "./profiles/09-credits.js";
import { COMBINED } from "./profiles/10-combined.js";

export type { Chapter };

export const CHAPTERS: readonly Chapter[] = [
  SINGLE_W2,
  JOINT,
  DEPENDENTS,
  FORMS_1099,
  ITEMIZED,
  CAPITAL_GAINS,
  SELF_EMPLOYMENT,
  PASS_THROUGH,
  CREDITS,
  COMBINED,
];

/** A changed law can put a profile out of reach. After this many draws, another profile takes its place. */
const DRAWS_PER_PROFILE = 120;
const MOST_PROFILES = 100;

function isUsable(draft: Draft, { shows }: Profile, chapter: number, scope: Scope): boolean {
  const taxReturn = computeReturn(draft.household, scope.law);
  const isReported = (line: keyof typeof taxReturn.lines) => wholeDollars(taxReturn.lines[line]) !== 0;
  const runsAhead = CHAPTERS.some(({ number, opens }) => number > chapter && opens.some(isReported));
  return (
    !runsAhead &&
    (shows === undefined || isReported(shows)) &&
    !isNearHalfDollar(taxReturn, scope) &&
    !isNearStep(taxReturn, draft.law) &&
    !OUTSIDE_GAPS.some((gap) => gap.applies(taxReturn, draft.law))
  );
}

/**
 * A household on which all three calculators should agree, near the thresholds of the given law. The profile and the
 * filing status are kept while the rest is redrawn, or simple returns, which pass more often, would crowd out rich ones.
 */
export function sampleHousehold(chapter: number, random: Random, scope: Scope): Household {
  const profiles = CHAPTERS.find(({ number }) => number === chapter)?.profiles;
  if (!profiles) throw new InputError(`there is no chapter ${chapter}: choose from 1 to ${CHAPTERS.length}`);
  const weighted = Object.values(profiles).map((each) => [each, each.weight] as const);
  for (let tried = 0; tried < MOST_PROFILES; tried++) {
    const chosen = random.weighted(weighted);
    const status = random.pick(chosen.statuses);
    for (let draws = 0; draws < DRAWS_PER_PROFILE; draws++) {
      const draft = new Draft(random, status, chapter, scope.law);
      chosen.draw(draft);
      if (isUsable(draft, chosen, chapter, scope)) return draft.household;
    }
  }
  throw new Error(`internal error: no household of chapter ${chapter} fits this law`);
}
