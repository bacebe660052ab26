import { formatDecimal } from "../../core/money.js";
import { type Amount, whole, wholeDollars } from "../amount.js";

const THOUSANDTHS_OF_A_PERCENT = whole(100_000);

/** `$14,600`. Amounts of law are whole dollars. */
export const formatDollars = (amount: Amount): string =>
  `$${String(wholeDollars(amount)).replace(/\B(?=(\d{3})+$)/g, ",")}`;

/** `7.65` for 7.65%. Rates of law have at most three decimals. */
export const formatPercentage = (rate: Amount): string =>
  formatDecimal(BigInt(wholeDollars(rate.times(THOUSANDTHS_OF_A_PERCENT))), 3).replace(/\.?0+$/, "") || "0";
