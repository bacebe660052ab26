import { formatDecimal } from "../../core/money.js";
import type { Household } from "./index.js";

/** A form number stands alone: `forms1099Nec` is `forms_1099_nec`, but `w2Wages` is `w2_wages`. */
export const snakeCase = (name: string): string => name.replace(/[A-Z]|\d{3,}/g, (part) => `_${part.toLowerCase()}`);

function toJson(value: unknown): unknown {
  if (typeof value === "bigint") return formatDecimal(value, 2);
  if (Array.isArray(value)) return value.map(toJson);
  if (typeof value !== "object" || value === null) return value;
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(given.map(([name, field]) => [snakeCase(name), toJson(field)]));
}

/** The household as `calc` reads it, with every field given. */
export const householdToJson = (household: Household) => toJson(household) as Record<string, unknown>;
