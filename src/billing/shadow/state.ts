import type { Decimal } from "decimal.js";
import type { ChangeRecord, Plan, TieredPlan } from "../scenario.js";
import { Exact, ZERO } from "./money.js";

export interface State {
  readonly plan: string;
  readonly seats: number;
  /** For one whole period, before coupons and tax. */
  readonly price: Decimal;
}

export function planNamed(id: string | undefined, plans: readonly Plan[]): Plan {
  const plan = plans.find((candidate) => candidate.id === id);
  if (!plan) throw new RangeError(`Unknown plan: ${id}`);
  return plan;
}

/** R16: each seat costs the price of its own tier. */
function graduatedPrice(plan: TieredPlan, seats: number): Decimal {
  let price = ZERO;
  let seatsPriced = 0;
  for (const tier of plan.tiers) {
    if (seatsPriced === seats) break;
    const lastSeat = Math.min(seats, tier.up_to ?? seats);
    price = price.plus(new Exact(tier.price).times(lastSeat - seatsPriced));
    seatsPriced = lastSeat;
  }
  return price;
}

/** R16: every seat costs the price of the tier that holds the total. */
function volumePrice(plan: TieredPlan, seats: number): Decimal {
  const tier = plan.tiers.find(({ up_to }) => up_to === null || seats <= up_to);
  if (!tier) throw new RangeError(`Plan ${plan.id} has no tier for ${seats} seats`);
  return new Exact(tier.price).times(seats);
}

function priceOf(plan: Plan, seats: number): Decimal {
  if (!("tiers" in plan)) return new Exact(plan.price).times(seats);
  return plan.tier_mode === "graduated" ? graduatedPrice(plan, seats) : volumePrice(plan, seats);
}

export function stateOf(plan: string, seats: number, plans: readonly Plan[]): State {
  return { plan, seats, price: priceOf(planNamed(plan, plans), seats) };
}

/** R14: the change's new state. A cancellation leaves none (R20). */
export function stateAfter(record: ChangeRecord, inForce: State | null, plans: readonly Plan[]): State | null {
  if (record.cancel) return null;
  const plan = record.plan ?? inForce?.plan;
  const seats = record.seats ?? inForce?.seats;
  if (plan === undefined || seats === undefined) throw new RangeError(`Change ${record.id} needs a plan and seats`);
  return stateOf(plan, seats, plans);
}
