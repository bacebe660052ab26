import type { CalcOptions } from "../../core/environment.js";
import { builtModule } from "../../core/package.js";
import { InputError, type Split, type WorkbenchEnvironment, workbench } from "../../kit/index.js";
import { type CalculatedReturn, calcTax1040 } from "../../tax/calc.js";
import { linesOf } from "../../tax/catalogue/index.js";
import type { Scope } from "../../tax/scope.js";
import { recipeOf } from "./corpus/recipe.js";
import { declared } from "./declarations.js";
import type { Secret } from "./drawn.js";
import { explain } from "./explain.js";
import { ENTRY_MODULE, MOUNT_POINT } from "./paths.js";
import { CHEAP_ENGINES, POLICIES } from "./policies.js";
import { publishedScope, readYear } from "./scope.js";
import { select } from "./select.js";
import { DEFAULT_YEAR, NAME, parseId, readVariants, splitsOf, type TaskSpec, VERSION } from "./task-id.js";

const toSplit = (name: string): Split => ({ name, type: name === "train" || name === "validation" ? name : "test" });

/** Also refuses a hidden task of another secret, and builds no corpus. */
function checkedSpec(id: string): TaskSpec {
  const spec = parseId(id);
  recipeOf(spec);
  return spec;
}

function calcScope({ variants: names, year }: CalcOptions): Scope {
  const variants = names?.length ? readVariants(names) : [];
  if (variants.includes("reform")) throw new InputError("calc applies real law: an Act belongs to one task");
  return publishedScope({ year: readYear(year), variants });
}

// What needs the samplers is imported on demand, so that `calc` does not load them.
export const tax1040: WorkbenchEnvironment<Secret, TaskSpec, CalculatedReturn> = workbench({
  name: NAME,
  version: VERSION,
  module: builtModule("environments/tax1040/environment.js"),
  summary: declared.summary,
  variants: declared.variants,
  ids: { splits: (variants) => splitsOf(readVariants(variants)).map(toSplit), select, parse: checkedSpec },
  idSelectors: declared.selectors,
  labels: ({ year, split, variants }) => ({
    split,
    variant: variants.join(",") || "default",
    ...(year !== DEFAULT_YEAR && { year }),
  }),

  draw: async (spec) => (await import("./material.js")).materialOf(spec),
  prompt: async (spec, { limits }) => ({ messages: (await import("./prompt.js")).promptOf(spec, limits) }),
  verify: async (spec) => (await import("./corpus/manifest.js")).verifyShippedKeys(recipeOf(spec)),
  keyType: "dollars",
  mountPoint: MOUNT_POINT,
  entryModule: ENTRY_MODULE,
  nouns: { case: "packet", group: "chapter", field: "line", whole: "return" },
  fieldOrder: (spec) => linesOf(publishedScope(spec)).map((line) => line.id),
  forbidden: [
    { name: "PolicyEngine", modules: ["policyengine", "policyengine_us", "policyengine_core"] },
    { name: "Tax-Calculator", modules: ["taxcalc"] },
    { name: "OpenTaxSolver", modules: ["tenforty"] },
  ],

  oracle: async (task) => (await import("./solution/index.js")).solutionEngine(task),
  staged: async (task) => (await import("./solution/stages.js")).stagedSolution(task),
  policies: POLICIES,
  cheapEngines: CHEAP_ENGINES,
  explain,

  calc: (input, options) => calcTax1040(input, calcScope(options)),

  async *gates({ full }) {
    const { gates } = await import("./gates/index.js");
    yield* gates(tax1040, full);
  },
});
