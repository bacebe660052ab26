import { NOTHING_DECLARED } from "../../core/declarations.js";
import type { Environment, EpisodeOptions, Split } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { type CalculatedReturn, calcTax1040 } from "../../tax/calc.js";
import { recipeOf } from "./corpus/recipe.js";
import { declared } from "./declarations.js";
import { oracleEngine } from "./engines.js";
import { policy } from "./policies.js";
import { publishedScope } from "./scope.js";
import { select } from "./select.js";
import { DEFAULT_YEAR, NAME, parseId, readVariants, splitsOf, type TaskSpec, VERSION } from "./task-id.js";

const toSplit = (name: string): Split => ({ name, type: name === "train" || name === "validation" ? name : "test" });

/** Also refuses a hidden task of another secret, and builds no corpus. */
function checkedSpec(id: string): TaskSpec {
  const spec = parseId(id);
  recipeOf(spec);
  return spec;
}

// Loaded on demand: `calc` needs none of the corpus, the samplers or the sandbox.
const workbench = () => import("../../kit/workbench/index.js");
const assignmentOf = async (id: string, options?: EpisodeOptions) =>
  (await import("./assignment.js")).assignmentOf(id, options);

export const tax1040: Environment<CalculatedReturn> = {
  name: NAME,
  version: VERSION,
  agentic: true,
  declared: { ...NOTHING_DECLARED, ...declared, sandboxed: true },
  splits: (variants) => splitsOf(readVariants(variants)).map(toSplit),
  select,
  task: async (id) => (await import("./prompt.js")).taskOf(checkedSpec(id)),
  start: async (id, options) => (await workbench()).startEpisode(await assignmentOf(id, options), options),
  grade: async (id, completion) =>
    (await (await workbench()).gradeCompletion(await assignmentOf(id), completion)).grade,
  async solve(id) {
    checkedSpec(id);
    return oracleEngine();
  },
  policy,
  async calc(input, options) {
    const variants = readVariants(options?.variants);
    if (variants.includes("reform")) throw new InputError("calc applies real law: an Act belongs to one task");
    return calcTax1040(input, publishedScope(Number(options?.year ?? DEFAULT_YEAR), variants));
  },
  async *check(options) {
    const { gates } = await import("./gates/index.js");
    yield* gates(tax1040, options?.full ?? false);
  },
  explain: async (id, work) => (await import("./explain.js")).explain(id, work),
};
