/** The totals variant: reviews whose output shows only sums. */
import type { Bill } from "../../../billing/bill.js";
import type { Bug } from "../../../billing/bugs/bug.js";
import { BUGS } from "../../../billing/bugs/catalogue.js";
import { bugSetsBehindTotals } from "../../../billing/bugs/search.js";
import type { Facts } from "../../../billing/oracle/facts.js";
import type { PricedPeriod } from "../../../billing/oracle/lines.js";
import { type Planter, WHOLE_BILL_PLANTER } from "./planting.js";

/** The first two leave the sums alone, the third makes them disagree, and the last would show a line as it is. */
const UNFIT = ["merges-lines", "charge-first", "net-apart", "omits-credit"];
const FIT_BUGS: readonly Bug[] = BUGS.filter(({ name }) => !UNFIT.includes(name));

const TOTALS_PLANTER: Planter = {
  bugs: FIT_BUGS,
  mostInStatement: 2,
  explanations: (shown: Bill, facts: Facts, most: number) => bugSetsBehindTotals(shown, facts, most, FIT_BUGS),
};

export const planterFor = (totalsOnly = false): Planter => (totalsOnly ? TOTALS_PLANTER : WHOLE_BILL_PLANTER);

/** Sums give away the lines of a bill that has only one price in it. A move between plans brings in two. */
export function hidesLines(worked: readonly PricedPeriod[]): boolean {
  return worked.some(({ lines }) =>
    lines.some((line, index) => {
      const next = lines[index + 1];
      return line.type === "credit" && next?.change === line.change && next.state.plan !== line.state.plan;
    }),
  );
}
