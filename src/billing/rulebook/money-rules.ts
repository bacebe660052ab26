import { MINOR_UNITS } from "../currencies.js";
import type { Edition, Rule } from "./edition.js";

const ROUNDING = {
  half_away: "to the nearest minor unit, with an exact half going away from zero (2.5 units to 3, −2.5 to −3)",
  half_even:
    "to the nearest minor unit, with an exact half going to the even unit (2.5 units to 2, 3.5 to 4, −2.5 to −2)",
  toward_zero: "toward zero to a whole minor unit (2.9 units to 2, −2.9 to −2)",
  away_from_zero: "away from zero to a whole minor unit (2.1 units to 3, −2.1 to −3)",
};

const share = ({ policy }: Edition) =>
  policy.time_unit === "day" ? "`remaining_days` ÷ `days`" : "`remaining_seconds` ÷ `seconds`";

export const exactArithmetic: Rule = {
  id: "R5",
  title: "Exact arithmetic",
  text: (edition) => [
    `A change's *share* is the exact fraction ${share(edition)}.`,
    "Never round a share, a daily rate, a per-seat amount or a combined percentage. Only a line's `gross`, `discount` and `tax` are rounded, once each.",
  ],
};

export const rounding: Rule = {
  id: "R6",
  title: "Rounding",
  text: ({ policy }) => [
    `Round a line's \`gross\` and \`discount\` ${ROUNDING[policy.line_rounding]}.`,
    "The minor unit is the currency's under ISO 4217:",
    `${MINOR_UNITS}.`,
  ],
};

const BILLED =
  "At the beginning of a period the *billed state* is the state then in force, and the *billed amount* is its price. A charge line makes its own state the billed state, and its own `gross` the billed amount. A change in a trial (R12) makes its new state the billed state, and that state's price the billed amount. Nothing else alters them, not even a change that takes effect without lines.";

const CREDITS_STATE_IN_FORCE =
  "The credit line is for the state in force just before the change, and its `gross` is minus that state's price × the share";

const CREDIT_BASIS = {
  current: `${CREDITS_STATE_IN_FORCE}.`,
  last_billed: `The credit line is for the billed state, and its \`gross\` is minus that state's price × the share. The billed state may differ from the state in force; a change's kind still comes from the state in force. ${BILLED}`,
  capped: `${CREDITS_STATE_IN_FORCE}. But if its rounded \`gross\`, without the sign, is more than the billed amount, its \`gross\` is minus the billed amount; its discount and tax then follow from that. ${BILLED}`,
};

export const creditAndCharge: Rule = {
  id: "R7",
  title: "Credit and charge",
  text: ({ policy }) => [
    'A change whose new state has a higher price than the state in force is of kind "upgrade"; one with a lower price is a downgrade (R10).',
    'A change of kind "upgrade" or "downgrade" takes effect at once and gets two lines, each for a whole state with all its seats, even if only the seats changed.',
    "The charge line is for the new state, and its `gross` is that state's price × the share.",
    CREDIT_BASIS[policy.credit_basis],
  ],
};

export const coupons: Rule = {
  id: "R8",
  title: "Coupons",
  text: ({ extended }) => [
    "A coupon applies to a line if the change's date lies within the coupon's validity dates, both included (a date that is not given sets no limit), and the plan of the line's state is among the coupon's plans (a coupon that lists none covers all).",
    "Credit lines are tested in the same way and on the same date as charge lines, whatever was discounted earlier, so the two lines of one change can be discounted differently.",
    "Percentage coupons compound: the combined rate is 1 − (1 − p1) × (1 − p2) × …, so 10% and 20% make 28%.",
    extended
      ? "A fixed-amount coupon is an amount off a whole period, for all seats together, and is prorated. The size of a line's `discount` is the size of its rounded `gross` × the combined rate, plus the sum of the fixed amounts × the share; that total is rounded once (R6), and is never more than the size of `gross`."
      : "The size of a line's `discount` is the size of its rounded `gross` × the combined rate, rounded (R6).",
    "Its sign is the opposite of `gross`: negative on a charge, positive on a credit.",
  ],
};

export const netAndDecision: Rule = {
  id: "R9",
  title: "Net and decision",
  text: () => [
    "A line's `total` is `gross` + `discount` + `tax`. `net` is the sum of the lines' totals, and zero if there are none.",
    'The `decision` is "invoice" if `net` is above zero and "credit" if it is below.',
    'If `net` is zero, with lines or without, it is "defer" when some change ends up of kind "deferred", and otherwise "none".',
  ],
};

export const invoiceStructure: Rule = {
  id: "R15",
  title: "Invoice structure",
  text: () => [
    "`changes` lists every change in time order, including those that get no lines.",
    "`lines` follows the same order, with a change's credit line directly before its charge line.",
    "Lines are never merged, and a line that is due is listed even if its amounts are zero.",
  ],
};

export const seatTiers: Rule = {
  id: "R16",
  title: "Seat tiers",
  text: () => [
    "A tiered plan has a price per seat for each range of seats; a tier's upper limit belongs to that tier.",
    "Under graduated pricing each seat costs the price of the tier that it falls in.",
    "Under volume pricing all seats cost the price of the one tier that the total number of seats falls in.",
    "With seats 1 to 10 at 5 and the rest at 4, 12 seats cost 58 graduated and 48 by volume.",
    "Only prices decide a change's kind, so adding seats is a downgrade if the price falls, and removing seats is an upgrade if it rises.",
  ],
};

export const salesTax: Rule = {
  id: "R17",
  title: "Sales tax",
  text: ({ policy }) => [
    "Prices exclude tax. Each line is taxed by itself, credits included: its `tax` is (`gross` + `discount`) × the account's tax rate,",
    `rounded ${ROUNDING[policy.tax_rounding]}. The tax on a credit is therefore negative or zero.`,
  ],
};
