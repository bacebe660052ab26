import { type BillingPolicy, DEFAULT_POLICY } from "../billing-policy.js";
import type { Scenario } from "../scenario.js";

/** Which rulebook a task shows. */
export interface Edition {
  readonly policy: BillingPolicy;
  /** Adds starts, cancellations, unprorated changes, quarterly plans and fixed-amount coupons. */
  readonly extended: boolean;
  readonly statement: boolean;
}

export const DEFAULT_EDITION: Edition = { policy: DEFAULT_POLICY, extended: false, statement: false };

export const editionOf = ({ policy, statement }: Scenario): Edition => ({
  policy: policy ?? DEFAULT_POLICY,
  extended: policy !== undefined,
  statement: statement !== undefined,
});

export interface Rule {
  readonly id: string;
  readonly title: string;
  /** Sentences, or false for those that this edition leaves out. A rule with none is left out. */
  readonly text: (edition: Edition) => readonly (string | false)[];
}
