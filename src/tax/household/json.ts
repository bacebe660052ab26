import { formatDecimal } from "../../core/money.js";
import { type Household, RARE_LISTS } from "./index.js";

const snakeCased = new Map<string, string>();

/** A form number stands alone: `forms1099Nec` is `forms_1099_nec`, but `w2Wages` is `w2_wages`. */
export function snakeCase(name: string): string {
  const outside = snakeCased.get(name) ?? name.replace(/[A-Z]|\d{3,}/g, (part) => `_${part.toLowerCase()}`);
  snakeCased.set(name, outside);
  return outside;
}

function toJson(value: unknown): unknown {
  if (typeof value === "bigint") return formatDecimal(value, 2);
  if (Array.isArray(value)) return value.map(toJson);
  if (typeof value !== "object" || value === null) return value;
  const json: Record<string, unknown> = {};
  for (const name of Object.keys(value).sort()) {
    const field: unknown = value[name as keyof object];
    const isLeftOut = field === undefined || (name in RARE_LISTS && Array.isArray(field) && field.length === 0);
    if (!isLeftOut) json[snakeCase(name)] = toJson(field);
  }
  return json;
}

/** The household as `calc` reads it, with every common field given. Keys are sorted, so equal households hash alike. */
export const householdToJson = (household: Household) => toJson(household) as Record<string, unknown>;
