import { type Bill, sameJson } from "../bill.js";
import type { Scenario } from "../scenario.js";
import { shadowBill } from "../shadow/shadow.js";

/** The primary oracle's bill, if the shadow's is the same. A disagreement stops the run; no task is ever dropped. */
export function agreedBill(scenario: Scenario, primary: Bill, source: string): Bill {
  const shadow = shadowBill(scenario);
  if (sameJson(primary, shadow)) return primary;
  const evidence = JSON.stringify({ scenario, primary, shadow });
  // The evidence holds the key, and a message may be passed on to a client.
  throw new Error(`the two oracles disagree on ${source}; please report this`, { cause: evidence });
}
