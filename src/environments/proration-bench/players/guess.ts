/** Does all that needs no price, such as dates and coupons, and makes the prices up. */
import { type Bill, unitsOf } from "../../../billing/bill.js";
import { factsOf } from "../../../billing/oracle/facts.js";
import { primaryBill } from "../../../billing/oracle/oracle.js";
import type { Plan } from "../../../billing/scenario.js";
import { totalsOf } from "../../../billing/totals.js";
import { formatDecimal } from "../../../kit/index.js";
import { answerFrom } from "../grading/key.js";
import type { KeyedTask } from "../tasks/generate.js";
import { showsTotals } from "../tasks/variants.js";
import { type Player, replyWith } from "./made-up.js";
import { priceBlind } from "./price-blind.js";

const USUAL_PRICE = 2500n;

/** Plans are listed from the cheapest up, each about 70% dearer. One with a hyphen is a twin of the one before. */
function billAt(cheapest: bigint, { scenario, facts }: KeyedTask): Bill {
  let price = cheapest;
  const plans = scenario.plans.map(({ id, interval }, place): Plan => {
    if (place > 0 && !id.includes("-")) price = (price * 17n) / 10n;
    return { id, interval, price: formatDecimal(price, facts.decimals) };
  });
  return primaryBill(factsOf({ ...scenario, plans }));
}

export const guess: Player = (task) => {
  const { review, facts } = task;
  if (review && !showsTotals(task)) return priceBlind(task);
  const usual = billAt(USUAL_PRICE, task);
  if (!review) return replyWith(usual);
  // The prices are scaled to give the gross that is shown.
  const grossOf = (bill: Bill) => unitsOf(totalsOf(bill, facts.decimals).gross);
  const fitted = (USUAL_PRICE * grossOf(review.shown)) / (grossOf(usual) || 1n);
  return replyWith(answerFrom(task, fitted > 0n ? billAt(fitted, task) : usual, ["R8"]));
};
