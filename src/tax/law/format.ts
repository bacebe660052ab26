import { formatDecimal } from "../../core/money.js";
import { type Amount, whole, wholeDollars } from "../amount.js";

const BASIS_POINTS = whole(10_000);

/** `$14,600`. Amounts of law are whole dollars. */
export const formatDollars = (amount: Amount): string =>
  `$${String(wholeDollars(amount)).replace(/\B(?=(\d{3})+$)/g, ",")}`;

/** `7.65` for 7.65%. Rates of law are whole basis points. */
export const formatPercentage = (rate: Amount): string =>
  formatDecimal(BigInt(wholeDollars(rate.times(BASIS_POINTS))), 2).replace(/\.?0+$/, "") || "0";
