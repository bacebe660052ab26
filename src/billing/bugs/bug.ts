import type { BillingPolicy } from "../billing-policy.js";
import type { Facts } from "../oracle/facts.js";
import { CORRECT_STEPS, type Steps } from "../oracle/oracle.js";

interface Description {
  readonly name: string;
  readonly rule: string;
  /** In the past tense, for a diagnosis. */
  readonly did: string;
  /** For the list of known faults in review prompts: exact enough to reproduce the output. */
  readonly effect: string;
  /** False for a policy that prescribes this very thing, or has no such step. Prompts then leave the bug out. */
  readonly isFaultUnder?: (policy: BillingPolicy) => boolean;
  /** False only where the bug cannot alter the output, alone or with others. Keeps searches short. */
  readonly canBite: (facts: Facts) => boolean;
}

export interface Bug extends Description {
  readonly step: keyof Steps;
  readonly plant: (steps: Steps) => Steps;
}

/** `instead` gets the step that it replaces, so two bugs of one step can act together. */
export function bug<Step extends keyof Steps>(
  definition: Description & { readonly step: Step; readonly instead: (right: Steps[Step]) => Steps[Step] },
): Bug {
  const { instead, ...described } = definition;
  // Searches try the same few thousand sets of bugs on every task.
  const planted = new WeakMap<Steps, Steps>();
  function plant(steps: Steps): Steps {
    const buggy = planted.get(steps) ?? { ...steps, [described.step]: instead(steps[described.step]) };
    planted.set(steps, buggy);
    return buggy;
  }
  return { ...described, plant };
}

export const withBugs = (bugs: readonly Bug[]): Steps => bugs.reduce((steps, { plant }) => plant(steps), CORRECT_STEPS);

export const faultsUnder = (policy: BillingPolicy, bugs: readonly Bug[]): Bug[] =>
  bugs.filter(({ isFaultUnder }) => isFaultUnder?.(policy) ?? true);
