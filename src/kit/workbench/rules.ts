/** What all the tasks of an environment have in common, checked and with defaults filled in. */
import { z } from "zod";
import { parseInput } from "../../core/input.js";
import type { Rules } from "./assignment.js";
import type { WorkbenchDefinition } from "./definition.js";
import { KEY_TYPES } from "./key-types.js";

const noun = (usual: string) =>
  z
    .string()
    .regex(/^[a-z]+$/, "must be one word in lower case")
    .default(usual);

const aFunction = z.custom((value) => typeof value === "function", "must be a function");

const rulesSchema = z.object({
  module: z.string().startsWith("file:", "must be import.meta.url").optional(),
  keyType: z.union(
    [z.enum(Object.keys(KEY_TYPES)), z.object({ rule: z.string(), read: aFunction })],
    `must be ${Object.keys(KEY_TYPES).join(", ")} or { rule, read }`,
  ),
  cpuSeconds: z.union([z.number().positive(), aFunction], "must be a positive number or a function").optional(),
  mountPoint: z
    .string()
    .regex(/^\/srv\/(?!cases$)[\w-]+$/, "must be /srv/NAME, and not /srv/cases")
    .default("/srv/task"),
  entryModule: z
    .string()
    .regex(/^[a-z_]\w*$/i, "must be a module's name, without an extension")
    .default("engine"),
  nouns: z.object({ case: noun("case"), group: noun("group"), field: noun("field"), whole: noun("case") }).prefault({}),
});

export function rulesOf<Secret, Address>(definition: WorkbenchDefinition<Secret, Address>): Rules {
  const { mountPoint, entryModule, nouns } = parseInput(rulesSchema, definition);
  const { keyType, scoreboard = {}, forbidden = [] } = definition;
  return {
    mountPoint,
    entryModule,
    nouns: { ...nouns, whole: definition.nouns?.whole ?? nouns.case },
    keyType: typeof keyType === "string" ? KEY_TYPES[keyType] : keyType,
    scoreboard,
    forbidden,
  };
}
