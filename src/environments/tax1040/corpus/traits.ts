import type { Household } from "../../../tax/household/index.js";

const isDate = (text: string): boolean => /^\d{4}-/.test(text);

function collect(value: unknown, path: string, facts: Set<string>): void {
  if (typeof value === "bigint") {
    if (value !== 0n) facts.add(value < 0n ? `${path} negative` : path);
  } else if (typeof value === "boolean" || (typeof value === "string" && !isDate(value))) {
    if (!path.endsWith(".owner")) facts.add(`${path}=${value}`);
  } else if (Array.isArray(value)) {
    for (const item of value) collect(item, path, facts);
  } else if (typeof value === "object" && value !== null) {
    for (const [name, item] of Object.entries(value)) collect(item, `${path}.${name}`, facts);
  }
}

/** Each filled box, code, category and yes or no that a reader of this household's packet has to recognise. */
export function factsOf(household: Household): string[] {
  const facts = new Set<string>();
  collect(household, "household", facts);
  return [...facts];
}
