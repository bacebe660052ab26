import { formatDecimal } from "../../core/money.js";
import type { Random } from "../../core/random.js";
import { type Day, formatDay } from "../oracle/calendar.js";
import type { Coupon } from "../scenario.js";

const CODES = ["WELCOME", "LOYALTY", "PARTNER", "SPRING", "AUTUMN", "NONPROFIT", "REFERRAL", "WINBACK", "LAUNCH"];
const PERCENTAGES = ["5", "10", "10", "12.5", "15", "20", "20", "25", "30", "33", "40"];

interface Setting {
  readonly planIds: readonly string[];
  readonly changeDates: readonly Day[];
  readonly decimals: number;
  readonly allowsFixedAmounts: boolean;
}

/** Validity dates hug the dates of changes, where a day's error shows. */
function drawValidity(random: Random, changeDates: readonly Day[]): Pick<Coupon, "valid_from" | "valid_through"> {
  const date = random.pick(changeDates);
  const span = random.int(20, 200);
  const through = date + random.pick([-1, -1, 0, 0, -random.int(2, 9), random.int(1, 40)]);
  const from = date + random.pick([0, 0, 1, -random.int(1, 60)]);
  switch (random.int(1, 7)) {
    case 1:
      return { valid_through: formatDay(through) };
    case 2:
    case 3:
      return { valid_from: formatDay(through - span), valid_through: formatDay(through) };
    case 4:
      return { valid_from: formatDay(from), valid_through: formatDay(from + span) };
    default:
      return {};
  }
}

export function drawCoupons(random: Random, setting: Setting): Coupon[] {
  const { planIds, changeDates, decimals, allowsFixedAmounts } = setting;
  return random.sample(CODES, random.pick([1, 2, 2, 2, 3])).map((id) => {
    const size =
      allowsFixedAmounts && random.chance(0.35)
        ? { amount_off: formatDecimal(BigInt(random.int(2, 60) * (decimals === 3 ? 500 : 50)), decimals) }
        : { percent_off: random.pick(PERCENTAGES) };
    const scope = random.chance(0.45) && { plans: random.sample(planIds, random.int(1, planIds.length - 1)) };
    return { id, ...size, ...drawValidity(random, changeDates), ...scope };
  });
}
