import { formatDecimal } from "../../core/money.js";
import type { Random } from "../../core/random.js";
import type { Interval, Plan } from "../scenario.js";
import type { Outline } from "./outline.js";

/** Each runs from the cheapest plan up. */
const PLAN_LADDERS = [
  ["starter", "team", "scale", "enterprise"],
  ["basic", "plus", "pro", "premium"],
  ["solo", "studio", "agency", "network"],
  ["bronze", "silver", "gold", "platinum"],
  ["lite", "standard", "business", "corporate"],
  ["essential", "growth", "advanced", "ultimate"],
];

/** Longer terms cost a little less than their months. */
const MONTHS_CHARGED: Readonly<Record<Interval, number>> = { month: 1, quarter: 2.8, year: 10 };

/** A price as companies set them: whole, ending in 99 or 50, or anything. */
function listPrice(random: Random, about: number, decimals: number): number {
  const hundreds = Math.max(1, Math.floor(about / 100)) * 100;
  const price = hundreds + random.pick([0, 0, 99, 50, random.int(1, 98)]);
  return decimals === 3 ? price * 10 + random.pick([0, 0, 5]) : price;
}

function drawTiers(random: Random, firstPrice: number, decimals: number) {
  const count = random.int(2, 3);
  let limit = 0;
  let price = firstPrice;
  return Array.from({ length: count }, (_, index) => {
    limit += random.pick([5, 8, 10, 10, 15, 20]);
    if (index > 0) price = Math.floor((price * random.int(62, 85)) / 100);
    return { up_to: index === count - 1 ? null : limit, price: formatDecimal(BigInt(price), decimals) };
  });
}

export function drawPlans(random: Random, { ingredients }: Outline, interval: Interval, decimals: number): Plan[] {
  let about = random.int(500, 4000) * MONTHS_CHARGED[interval];
  return random
    .pick(PLAN_LADDERS)
    .slice(0, random.int(3, 4))
    .map((id, rung): Plan => {
      const price = listPrice(random, about, decimals);
      about = (about * random.int(135, 210)) / 100;
      if (!ingredients.has("tiers") || (rung !== 1 && random.chance(0.4))) {
        return { id, interval, price: formatDecimal(BigInt(price), decimals) };
      }
      const byVolume = (rung === 1 && ingredients.has("volume_trap")) || random.chance(0.5);
      return { id, interval, tier_mode: byVolume ? "volume" : "graduated", tiers: drawTiers(random, price, decimals) };
    });
}
