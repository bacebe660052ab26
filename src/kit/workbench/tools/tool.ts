import { z } from "zod";
import type { ToolSpec } from "../../../core/environment.js";
import { InputError } from "../../../core/errors.js";
import { parsedIfJson, parseInput } from "../../../core/input.js";
import { publishedSchema } from "../../../core/tool-schema.js";
import { HOME } from "../../../sandbox/index.js";
import { Refusal } from "../refusal.js";

export interface ToolResult {
  readonly output: string;
  readonly isError?: boolean;
  readonly reward?: number;
}

export interface Tool<Context> {
  readonly spec: ToolSpec;
  call(input: unknown, context: Context): Promise<ToolResult>;
}

interface Definition<Shape extends z.ZodRawShape, Context> {
  readonly name: string;
  readonly description: string;
  readonly parameters: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: Context): Promise<ToolResult> | ToolResult;
}

const MAX_PATH_CHARACTERS = 4096;

export const pathParameter = (description: string) =>
  z
    .string()
    .min(1)
    .max(MAX_PATH_CHARACTERS)
    .describe(description)
    .transform((path) => path.replace(/^~(?=\/|$)/, HOME));

/** Models send null or "" for a parameter that they leave out, and quote numbers, booleans and lists. */
function tidy(input: unknown, schema: z.core.JSONSchema.JSONSchema["items"]): unknown {
  if (typeof schema !== "object" || Array.isArray(schema) || schema.type === "string") return input;
  const value = typeof input === "string" ? parsedIfJson(input) : input;
  if (Array.isArray(value)) return value.map((item) => tidy(item, schema.items));
  const { properties, required = [] } = schema;
  if (typeof value !== "object" || value === null || !properties) return value;
  const entries = Object.entries(value).map(([name, item]) => [name, tidy(item, properties[name])] as const);
  return Object.fromEntries(
    entries.filter(([name, item]) => item !== null && (item !== "" || required.includes(name))),
  );
}

export function defineTool<Shape extends z.ZodRawShape, Context>(
  definition: Definition<Shape, Context>,
): Tool<Context> {
  const { name, description, parameters } = definition;
  // A misspelt parameter must not be ignored: it could turn a trial into a full run.
  const schema = z.strictObject(parameters);
  const input_schema = publishedSchema(z.toJSONSchema(schema, { io: "input" }));

  function parse(input: unknown) {
    try {
      return parseInput(schema, tidy(input ?? {}, input_schema));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Refusal(`${error.message}. ${name} takes: ${Object.keys(parameters).join(", ") || "nothing"}`);
    }
  }

  return {
    spec: { name, description, input_schema },
    call: async (input, context) => definition.run(parse(input), context),
  };
}
