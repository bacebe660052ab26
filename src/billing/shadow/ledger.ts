import type { Kind } from "../bill.js";
import { getsChargeLine, getsCreditLine, kindOf } from "./kinds.js";
import { type Billed, chargeLine, creditLine, type Occasion, type PricedLine } from "./lines.js";
import { ZERO } from "./money.js";
import type { Period } from "./periods.js";
import type { DatedRecord } from "./records.js";
import { shareOf, WHOLE_PERIOD } from "./share.js";
import { type State, stateAfter } from "./state.js";
import type { Terms } from "./terms.js";

export interface Entry extends Occasion {
  readonly change: string;
  /** Not final while a deferred downgrade can still be superseded (R10). */
  kind: Kind;
}

/** Follows the subscription through one period, a change at a time. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly lines: PricedLine[] = [];
  private inForce: State | null;
  private billed: Billed;
  private waiting: { readonly entry: Entry; readonly state: State | null } | null = null;

  constructor(
    readonly period: Period,
    opening: State | null,
    private readonly terms: Terms,
  ) {
    this.inForce = opening;
    this.billed = billedInFull(opening);
    // R22: only a statement shows the period's own fee.
    if (opening && terms.scenario.statement) {
      this.charge(opening, { change: null, date: period.start.date.iso, share: WHOLE_PERIOD });
    }
  }

  /** R22: the state in which the next period begins. */
  get closingState(): State | null {
    return this.waiting ? this.waiting.state : this.inForce;
  }

  /** Changes must come in time order (R14). */
  apply(change: DatedRecord): void {
    this.discardWaiting();
    const next = stateAfter(change.record, this.inForce, this.terms.scenario.plans);
    const entry: Entry = {
      change: change.record.id,
      date: change.date.iso,
      share: shareOf(change, this.inForce === null, this.period, this.terms.policy),
      kind: kindOf(change, this.inForce, next, this.terms),
    };
    this.entries.push(entry);
    if (entry.kind === "deferred") this.waiting = { entry, state: next };
    else this.takeEffect(entry, next);
  }

  /** R10: any later change discards a waiting downgrade. */
  private discardWaiting(): void {
    if (this.waiting) this.waiting.entry.kind = "superseded";
    this.waiting = null;
  }

  /** R15: the credit line comes directly before the charge line. */
  private takeEffect(entry: Entry, next: State | null): void {
    if (this.inForce && getsCreditLine(entry.kind)) {
      this.lines.push(creditLine(this.inForce, this.billed, entry, this.terms));
    }
    if (next && getsChargeLine(entry.kind)) this.charge(next, entry);
    if (entry.kind === "trial") this.billed = billedInFull(next);
    this.inForce = next;
  }

  private charge(state: State, occasion: Occasion): void {
    const line = chargeLine(state, occasion, this.terms);
    this.lines.push(line);
    this.billed = { state, amount: line.gross };
  }
}

/** R7: at the beginning of a period, and after a change in a trial, the whole price counts as billed. */
function billedInFull(state: State | null): Billed {
  return { state, amount: state?.price ?? ZERO };
}
