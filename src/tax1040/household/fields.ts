/** How a user may write each kind of field. */
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { readWith } from "../../core/input.js";
import { abs, parseDecimal } from "../../core/money.js";
import { snakeCase } from "./json.js";

const MAX_MONEY_LENGTH = 30;
const MAX_DOLLARS = 10_000_000_000n;
const GROUPED_IN_THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

function readCents(value: string | number): bigint {
  const text = String(value)
    .trim()
    .replace(/^(-?)\$/, "$1");
  const cents = parseDecimal(GROUPED_IN_THOUSANDS.test(text) ? text.replaceAll(",", "") : text, 2);
  if (cents === undefined) {
    throw new InputError(`${JSON.stringify(value)} is not dollars with at most two decimals, such as "1234.50"`);
  }
  if (abs(cents) > MAX_DOLLARS * 100n) throw new InputError("is above the limit of $10 billion");
  return cents;
}

export const signedMoney = z
  .union([z.string().max(MAX_MONEY_LENGTH), z.number()], {
    error: ({ input }) => (input === undefined ? undefined : 'must be dollars, such as "1234.50"'),
  })
  .transform(readWith(readCents));

export const money = signedMoney.refine((cents) => cents >= 0n, "cannot be negative");

/** A box that may be blank. */
export const box = money.prefault(0);

export const flag = z.boolean().default(false);

export const count = (most: number) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(0).max(most),
  );

export const list = <Item extends z.ZodType>(item: Item, most: number) =>
  z.preprocess(
    // The length is checked first, so that an oversized list is refused without reading it.
    (value, context) => {
      if (!Array.isArray(value) || value.length <= most) return value;
      context.addIssue({ code: "custom", message: `has more than the limit of ${most} entries` });
      return z.NEVER;
    },
    z.array(item).max(most).prefault([]),
  );

/** Keys in any letter case; a null is an absent field. */
function tidyKeys(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const tidy = new Map<string, unknown>();
  for (const [spelling, field] of Object.entries(value)) {
    const key = spelling.toLowerCase();
    if (tidy.has(key)) context.addIssue({ code: "custom", path: [key], message: "is given twice" });
    if (field !== null) tidy.set(key, field);
  }
  return Object.fromEntries(tidy);
}

/** An object whose keys are snake_case outside and those of `shape` inside. Unknown keys are refused. */
export function record<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape).map((inside) => ({ inside, outside: snakeCase(inside) }));
  const fields = z.strictObject(Object.fromEntries(names.map(({ inside, outside }) => [outside, shape[inside]])));
  const rename = (given: Record<string, unknown>) =>
    Object.fromEntries(names.map(({ inside, outside }) => [inside, given[outside]])) as z.output<z.ZodObject<Shape>>;
  return z.preprocess(tidyKeys, fields.transform(rename));
}
