import type { ToolSpec } from "./environment.js";

type Schema = ToolSpec["input_schema"];

const PLAIN_KEYWORDS = ["type", "description", "enum", "const", "default", "required", "$ref"];
const HOLD_SCHEMAS = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];
const HOLD_NAMED_SCHEMAS = ["properties", "$defs", "definitions"];

/**
 * A tool's schema as it is published: its shape, without bounds or patterns. Constrained decoders compile those into
 * a grammar, and refuse what they cannot, so the tool itself must enforce them.
 */
export function publishedSchema(schema: Schema): Schema {
  const published: Record<string, unknown> = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (PLAIN_KEYWORDS.includes(keyword)) published[keyword] = value;
    if (HOLD_SCHEMAS.includes(keyword)) published[keyword] = inner(value);
    if (HOLD_NAMED_SCHEMAS.includes(keyword)) {
      const named = Object.entries(value as Schema).map(([name, item]) => [name, inner(item)]);
      published[keyword] = Object.fromEntries(named);
    }
  }
  return published;
}

function inner(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inner);
  return typeof value === "object" && value !== null ? publishedSchema(value as Schema) : value;
}
