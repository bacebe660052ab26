/** A company and its price catalogue. Money is in minor units. */
import type { Random } from "../../core/random.js";
import { share } from "./arithmetic.js";
import { dayOf } from "./calendar.js";

/** By currency. */
export type Prices = Readonly<Record<string, number>>;

export interface Plan {
  readonly id: string;
  /** Dearer plans rank higher. */
  readonly rank: number;
  readonly baseFee: Prices;
  readonly seatPrice: Prices;
  readonly includedSeats: number;
  /** In the order of the company's meters. */
  readonly allowances: readonly number[];
}

export interface Tier {
  /** Null for the last tier. */
  readonly upTo: number | null;
  readonly per100: Prices;
}

export interface Meter {
  readonly id: string;
  readonly index: number;
  readonly tiers: readonly Tier[];
}

/** One of `percentOff` and `amountOff` is 0. */
export interface Coupon {
  readonly code: string;
  readonly percentOff: number;
  readonly amountOff: number;
  readonly periods: number;
}

export interface Country {
  readonly code: string;
  readonly currency: string;
  /** In hundredths of a percent. */
  readonly taxRate: number;
  readonly utcOffset: number;
}

export interface Company {
  readonly name: string;
  readonly home: Country;
  readonly countries: readonly Country[];
  readonly industries: readonly string[];
  readonly plans: readonly Plan[];
  readonly meters: readonly Meter[];
  readonly coupons: readonly Coupon[];
  /** The day of the earliest sign-up. */
  readonly opened: number;
}

const MARKETS: readonly (readonly [currency: string, percentOfDollar: number, ...countries: string[]])[] = [
  ["USD", 100, "US 725 -6", "EC 1500 -5"],
  ["EUR", 92, "DE 1900 1", "FR 2000 1", "FI 2400 2", "NL 2100 1", "ES 2100 1"],
  ["GBP", 81, "GB 2000 0"],
  ["CHF", 95, "CH 810 1"],
  ["CAD", 135, "CA 1300 -5"],
  ["AUD", 150, "AU 1000 10"],
  ["NZD", 165, "NZ 1500 12"],
  ["SGD", 133, "SG 900 8"],
  ["JPY", 148, "JP 1000 9"],
];

const NAME_STARTS = "Alder Brisk Cinder Dovetail Ember Fathom Gable Harbor Juniper Kestrel Lumen Marrow".split(" ");
const NAME_ENDS = "Analytics Cloud Desk Forms Mail Metrics Relay Signal Stack Works".split(" ");
const INDUSTRIES = "retail health education media finance logistics government travel energy legal".split(" ");
const METERS = "api_calls messages storage_gb build_minutes documents exports scans contacts".split(" ");
const PLAN_LADDERS = ["starter team business enterprise", "basic plus pro premier", "lite core growth scale"];
const COUPON_WORDS = "WELCOME LAUNCH PARTNER SPRING WINBACK REFER SUMMIT LOYAL".split(" ");

function drawCountries(random: Random): Country[] {
  const countries: Country[] = [];
  for (const [currency, , ...listed] of random.shuffle(MARKETS)) {
    for (const country of random.sample(listed, 3)) {
      const [code = "", taxRate, utcOffset] = country.split(" ");
      countries.push({ code, currency, taxRate: Number(taxRate), utcOffset: Number(utcOffset) });
    }
  }
  return countries.slice(0, 6);
}

type PriceList = (dollarCents: number, unit: number) => Prices;

function drawPlans(random: Random, priced: PriceList): Plan[] {
  let [baseFee, seatPrice, includedSeats] = [random.int(19, 49) * 100, random.int(50, 90) * 10, random.int(1, 3)];
  let allowances = [random.int(8, 15) * 100, random.int(4, 10) * 100];
  const ids = random.pick(PLAN_LADDERS).split(" ");
  return ids.map((id, rank) => {
    const prices = { baseFee: priced(baseFee, 100), seatPrice: priced(seatPrice, 5) };
    const plan = { id, rank, ...prices, includedSeats, allowances };
    baseFee = share(baseFee, random.int(170, 240), 100);
    seatPrice = share(seatPrice, random.int(120, 150), 100);
    includedSeats += random.int(1, 3);
    allowances = allowances.map((units) => share(units, random.int(140, 190), 10_000) * 100);
    return plan;
  });
}

function drawMeters(random: Random, priced: PriceList): Meter[] {
  return random.sample(METERS, 2).map((id, index) => {
    const price = random.int(240, 780);
    const tiers = [
      { upTo: random.int(2, 5) * 100, per100: priced(price, 1) },
      { upTo: random.int(8, 15) * 100, per100: priced(share(price, random.int(70, 85), 100), 1) },
      { upTo: null, per100: priced(share(price, random.int(45, 62), 100), 1) },
    ];
    return { id, index, tiers };
  });
}

function drawCoupons(random: Random): Coupon[] {
  const percents = random.sample([10, 15, 20, 25, 30, 40], 3);
  return random.sample(COUPON_WORDS, 5).map((code, index) => {
    const percentOff = percents[index] ?? 0;
    return { code, percentOff, amountOff: percentOff ? 0 : random.int(2, 8) * 500, periods: random.int(2, 4) };
  });
}

export function drawCompany(random: Random): Company {
  const countries = drawCountries(random);
  const markets = MARKETS.filter(([currency]) => countries.some((country) => country.currency === currency));
  const priced: PriceList = (dollarCents, unit) =>
    Object.fromEntries(markets.map(([currency, rate]) => [currency, share(dollarCents, rate, 100 * unit) * unit]));
  return {
    name: `${random.pick(NAME_STARTS)} ${random.pick(NAME_ENDS)}`,
    home: random.pick(countries),
    countries,
    industries: random.sample(INDUSTRIES, 5),
    plans: drawPlans(random, priced),
    meters: drawMeters(random, priced),
    coupons: drawCoupons(random),
    opened: dayOf(`${random.int(2020, 2022)}-01-01`),
  };
}
