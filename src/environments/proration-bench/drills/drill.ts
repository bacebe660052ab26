import { DEFAULT_POLICY } from "../../../billing/billing-policy.js";
import { VERSION } from "../../../billing/rulebook/rulebook.js";
import { required } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { Random } from "../../../kit/index.js";
import type { Slot } from "../tasks/families.js";
import { formatId, type SplitName, seedOf, type TaskAddress } from "../tasks/id.js";
import { drawBillingPolicy } from "../tasks/outline.js";
import { NAME } from "../tasks/variants.js";
import { days, period } from "./calendar-steps.js";
import { coupon, decide, prorate, tax, tiers } from "./money-steps.js";
import type { Exercise } from "./step.js";

/** In the order in which a bill is worked out. A drill's family is its step. */
export const STEPS = { period, days, tiers, prorate, coupon, tax, decide };
type StepName = keyof typeof STEPS;

export const DRILL_LEVEL = 0;
export const DRILL_CYCLE: readonly Slot<StepName>[] = (Object.keys(STEPS) as StepName[]).map((family) => ({
  family,
  level: DRILL_LEVEL,
}));

/** A drill with its key. It stays on the grading side. */
export interface Drill extends Exercise {
  readonly id: string;
  readonly split: SplitName;
  readonly step: StepName;
}

const SPLIT_BY_HASH_DIGIT: Readonly<Record<string, SplitName>> = {
  0: "test",
  1: "test",
  2: "validation",
  3: "validation",
  4: "hidden",
  5: "hidden",
};

/** There are few enough questions for an endless train split to meet them all, so each belongs to one split. */
const splitOf = (question: string): SplitName => SPLIT_BY_HASH_DIGIT[sha256(question).charAt(0)] ?? "train";

export function drawDrill(address: TaskAddress): Drill {
  const { variants, billingPolicy = DEFAULT_POLICY, split, index } = address;
  const random = new Random(NAME, VERSION, "drills", split, seedOf(address), index);
  const step = required(DRILL_CYCLE[index % DRILL_CYCLE.length], "step").family;
  const policy = variants.includes("policies") ? drawBillingPolicy(random, split) : billingPolicy;
  for (;;) {
    const exercise = STEPS[step].draw(random, policy);
    if (splitOf(exercise.question) === split) return { id: formatId(address), split, step, ...exercise };
  }
}
