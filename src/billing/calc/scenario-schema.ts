import { z } from "zod";
import { readDate } from "../../core/dates.js";
import { InputError } from "../../core/errors.js";
import { dateInput, readWith, wordInput } from "../../core/input.js";
import { CURRENCY_DECIMALS } from "../currencies.js";
import { zoneNames } from "../oracle/calendar.js";
import { asOptions, policySchema, presetName } from "./policy-schema.js";

export const SCENARIO_LIMITS = {
  plans: 1000,
  tiers: 100,
  coupons: 20,
  changes: 10_000,
  seats: 1e9,
  periods: 600,
} as const;

const ZONES = new Map(zoneNames().map((name) => [name.toLowerCase(), name]));
const TIMESTAMP =
  /^(.+?)(?:T|,? +)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? *(?:(Z|UTC|GMT)?(?:([+-])(\d\d):?([0-5]\d)?)?)$/i;

function readZone(text: string): string {
  const zone = ZONES.get(text.toLowerCase());
  if (!zone) throw new InputError(`${JSON.stringify(text)} is not an IANA time zone, such as America/Chicago`);
  return zone;
}

function readCurrency(text: string): string {
  if (CURRENCY_DECIMALS.has(text.toUpperCase())) return text.toUpperCase();
  throw new InputError(`${JSON.stringify(text)} is not an ISO 4217 currency with 0, 2 or 3 decimals`);
}

/** Fractions of a second are dropped. A time without an offset names no instant, so it is refused. */
function readTimestamp(text: string): string {
  const [, date, hour = "", minute, second = "00", utc, sign, offsetHours, offsetMinutes = "00"] =
    TIMESTAMP.exec(text) ?? [];
  const form = "write it like 2024-03-13T01:30:00+02:00";
  if (!date || Number(hour) > 23 || Number(offsetHours) > 18) {
    throw new InputError(`${JSON.stringify(text)} is not a date with a time and a UTC offset: ${form}`);
  }
  if (!utc && !sign) throw new InputError(`${JSON.stringify(text)} has no UTC offset: ${form}`);
  const offset = sign ? `${sign}${offsetHours}:${offsetMinutes}` : "Z";
  return `${readDate(date)}T${hour.padStart(2, "0")}:${minute}:${second}${offset}`;
}

const text = z.string().trim().min(1).max(200);
const count = (most: number) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(1).max(most),
  );

/** A JSON number is taken as written, which is exact up to 15 digits. Trailing zeros are no extra decimals. */
const decimal = z.preprocess(
  (value) => (typeof value === "number" && value < 1e12 ? String(value) : value),
  text
    .regex(
      /^\d{1,18}(\.\d{1,18})?$/,
      'must be a decimal of zero or more with no symbol or separator, such as "1234.50"',
    )
    .overwrite((digits) => (digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits)),
);

const optional = <T extends z.ZodType>(schema: T) => schema.nullish().transform((value) => value ?? undefined);

/** Reads only the name of a scenario's preset, which its policy does not keep. */
export const presetSchema = z
  .object({ policy: optional(z.preprocess(asOptions, z.object({ preset: presetName.optional() }))) })
  .transform(({ policy }) => policy?.preset);

const planSchema = z
  .strictObject({
    id: text,
    interval: wordInput(["month", "quarter", "year"]),
    price: optional(decimal),
    tier_mode: optional(wordInput(["graduated", "volume"])),
    tiers: optional(
      z
        .array(z.strictObject({ up_to: count(SCENARIO_LIMITS.seats).nullable().default(null), price: decimal }))
        .min(1)
        .max(SCENARIO_LIMITS.tiers),
    ),
  })
  .transform(
    readWith(({ id, interval, price, tier_mode, tiers }) => {
      if (price && !tier_mode && !tiers) return { id, interval, price };
      if (!price && tier_mode && tiers) return { id, interval, tier_mode, tiers };
      throw new InputError("needs either price, or tier_mode and tiers");
    }),
  );

const couponSchema = z.strictObject({
  id: text,
  percent_off: optional(decimal),
  amount_off: optional(decimal),
  valid_from: optional(dateInput),
  valid_through: optional(dateInput),
  plans: optional(z.array(text).max(SCENARIO_LIMITS.plans)).transform((plans) => (plans?.length ? plans : undefined)),
});

const recordSchema = z.strictObject({
  id: text,
  at: text.transform(readWith(readTimestamp)),
  plan: optional(text),
  seats: optional(count(SCENARIO_LIMITS.seats)),
  voided: optional(z.boolean()),
  cancel: optional(z.boolean()),
  prorate: optional(z.boolean()),
});

/** A scenario as a user writes it. What one field cannot show is checked in `scenario-problems.ts`. */
export const scenarioSchema = z.strictObject({
  customer: optional(text),
  currency: text.transform(readWith(readCurrency)),
  timezone: text.transform(readWith(readZone)),
  anchor: dateInput,
  anchor_time: optional(text.regex(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/, "must be HH:MM:SS")),
  tax_percent: decimal.default("0"),
  downgrades: wordInput(["credit", "defer"]).default("credit"),
  trial_last_day: optional(dateInput),
  plans: z.array(planSchema).min(1).max(SCENARIO_LIMITS.plans),
  coupons: optional(z.array(couponSchema).max(SCENARIO_LIMITS.coupons)),
  start: z.strictObject({ plan: text, seats: count(SCENARIO_LIMITS.seats).default(1) }).nullable(),
  changes: z.array(recordSchema).min(1).max(SCENARIO_LIMITS.changes),
  statement: optional(
    z.strictObject({ periods: count(SCENARIO_LIMITS.periods), opening_balance: decimal.default("0") }),
  ),
  policy: optional(policySchema),
});
