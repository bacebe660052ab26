/** What `singleTurn` and `workbench` have in common: how an environment names, declares and checks itself. */
import { z } from "zod";
import { type Declarations, NOTHING_DECLARED } from "../core/declarations.js";
import type { CalcOptions, Environment, Gate, Labels } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import { declareSelectors } from "./choices.js";
import { type IdOptions, StandardIds, type TaskAddress, type TaskIds } from "./task-ids.js";

export interface Definition<Address, Calculated extends object> extends Omit<IdOptions, "version"> {
  /** Change it whenever a task's prompt, key or reward changes. By default "v1". */
  readonly version?: string;
  readonly summary?: string;
  readonly limits?: Declarations["limits"];
  /** Titles and names for the labels that results are broken down by. Without it, every label is shown as it is. */
  readonly axes?: Declarations["axes"];
  /** Short names for the rules that `explain` cites. */
  readonly rules?: Readonly<Record<string, string>>;
  /** Those of `policies` that do not do the task. `idle` always counts as one. */
  readonly cheapPolicies?: readonly string[];
  /** Your own ids and splits, in place of the standard ones. */
  readonly ids?: TaskIds<Address>;
  /** With your own `ids`, the selectors that they read. */
  readonly idSelectors?: Declarations["selectors"];
  /** Runs the oracle on a user's own input, and throws an `InputError` that names what is wrong with it. */
  calc?(input: unknown, options: CalcOptions): Calculated | Promise<Calculated>;
  /** More gates for `check`, after the standard ones. */
  gates?(options: { readonly full: boolean }): AsyncIterable<Gate> | Iterable<Gate>;
}

const word = z.string().regex(/^[a-z][a-z0-9-]*$/, "must be lower-case letters, digits and hyphens");
const snakeName = z.string().regex(/^[a-z][a-z0-9_]*$/, "must be in snake_case");
const value = z.union(
  [z.int().nonnegative(), z.string().regex(/^[A-Za-z0-9-]+$/)],
  "must be a whole number or one word",
);

/** Authors may write plain JavaScript, so what would spoil an id or a flag is refused when the module loads. */
const definitionSchema = z.object({
  name: word.max(64),
  version: word.optional(),
  variants: z.record(word, z.string()).optional(),
  selectors: z
    .record(
      snakeName,
      z
        .object({
          help: z.string(),
          values: z.array(value).min(1),
          default: value.optional(),
          label: snakeName.optional(),
        })
        .refine((selector) => selector.default === undefined || selector.values.includes(selector.default), {
          error: "the default must be one of the values",
        }),
    )
    .optional(),
  limits: z
    .record(snakeName.startsWith("max_"), z.object({ help: z.string(), default: z.int().positive() }))
    .optional(),
  splitSizes: z.partialRecord(z.enum(["train", "validation", "test", "hidden"]), z.int().positive()).optional(),
});

export function declarationsFrom<Address>(definition: Omit<Definition<Address, object>, "calc">): Declarations {
  const {
    summary = "",
    selectors,
    idSelectors,
    variants = {},
    limits = {},
    axes = {},
    cheapPolicies = [],
  } = definition;
  return {
    ...NOTHING_DECLARED,
    summary,
    selectors: { ...declareSelectors(selectors), ...idSelectors },
    variants,
    limits,
    axes,
    cheapPolicies: [...new Set(["idle", ...cheapPolicies])],
  };
}

type Shared<Calculated extends object> = Pick<
  Environment<Calculated>,
  "name" | "version" | "glossary" | "splits" | "select" | "calc"
> & { readonly declared: Declarations };

/** The members of an environment that do not depend on how it is played. `functions` are those that it must define. */
export function sharedMembers<Address, Calculated extends object>(
  definition: Definition<Address, Calculated>,
  functions: readonly string[],
): { readonly ids: TaskIds<Address>; readonly members: Shared<Calculated> } {
  parseInput(definitionSchema, definition);
  const { name, version = "v1", axes = {}, rules } = definition;
  const missing = functions.find((member) => typeof Reflect.get(definition, member) !== "function");
  if (missing) throw new InputError(`${name} needs a function named ${missing}`);
  // Without ids of its own, a definition's `Address` is `TaskAddress`.
  const ids = definition.ids ?? (new StandardIds({ ...definition, version }) as TaskIds<unknown> as TaskIds<Address>);
  const axisNames = Object.entries(axes).flatMap(([label, { names }]) => (names ? [[label, names]] : []));
  const members: Shared<Calculated> = {
    name,
    version,
    declared: declarationsFrom(definition),
    glossary: { ...Object.fromEntries(axisNames), ...(rules && { rule: rules }) },
    splits: (variants) => ids.splits(variants),
    select: (selection) => ids.select(selection),
    async calc(input, options = {}) {
      if (!definition.calc) throw new InputError(`${name} has no calc`);
      return definition.calc(input, options);
    },
  };
  return { ids, members };
}

/** The labels that a standard id gives. Other ids give none. */
export function labelsOfAddress<Address>({ ids }: Pick<Definition<Address, object>, "ids">, address: Address): Labels {
  if (ids) return {};
  const { split, chosen } = address as TaskAddress;
  return { split, ...chosen };
}

/** An unknown name is an `InputError` that lists the known ones. */
export function policyNamed<Policy>(policies: Readonly<Record<string, Policy>>, name: string): Policy {
  const [, policy] = Object.entries(policies).find(([known]) => known.toLowerCase() === name.toLowerCase()) ?? [];
  if (!policy) throw new InputError(`unknown policy "${name}": choose from ${Object.keys(policies).join(", ")}`);
  return policy;
}
