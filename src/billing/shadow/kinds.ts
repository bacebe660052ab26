import type { Kind } from "../bill.js";
import type { DatedRecord } from "./records.js";
import type { State } from "./state.js";
import type { Terms } from "./terms.js";

/** R10. */
function downgradeKind({ policy, scenario }: Terms): Kind {
  const timing = policy.downgrade_timing === "account" ? scenario.downgrades : policy.downgrade_timing;
  if (timing === "no_credit") return "uncredited";
  return timing === "defer" ? "deferred" : "downgrade";
}

/** The kind that a change has when it is made: R12 first, then R21, R20, and last the prices (R7, R11). */
export function kindOf(change: DatedRecord, inForce: State | null, next: State | null, terms: Terms): Kind {
  const trialLastDay = terms.scenario.trial_last_day;
  if (trialLastDay !== undefined && change.date.iso <= trialLastDay) return "trial";
  if (change.record.prorate === false) return "unprorated";
  if (!next) return "cancellation";
  if (!inForce) return "start";
  const priceOrder = next.price.comparedTo(inForce.price);
  if (priceOrder === 0) return "same_value";
  return priceOrder > 0 ? "upgrade" : downgradeKind(terms);
}

/** R7 and R20. */
export function getsCreditLine(kind: Kind): boolean {
  return kind === "upgrade" || kind === "downgrade" || kind === "cancellation";
}

/** R7 and R20. */
export function getsChargeLine(kind: Kind): boolean {
  return kind === "upgrade" || kind === "downgrade" || kind === "start";
}
