import type { EpisodeOptions } from "../../core/environment.js";
import type { Assignment } from "../../kit/workbench/assignment.js";
import { linesOf } from "../../tax/catalogue/index.js";
import { loadCorpus } from "./corpus/cache.js";
import { recipeOf, sealedSetOf } from "./corpus/recipe.js";
import { ENTRY_MODULE, HELD_OUT_LIST, MOUNT_POINT } from "./paths.js";
import { taskOf } from "./prompt.js";
import { DEFAULT_SCOPE } from "./scope.js";
import { parseId } from "./task-id.js";

const FORBIDDEN = [
  { name: "PolicyEngine", modules: ["policyengine", "policyengine_us", "policyengine_core"] },
  { name: "Tax-Calculator", modules: ["taxcalc"] },
  { name: "OpenTaxSolver", modules: ["tenforty"] },
];

/** A task as the workbench takes it. */
export async function assignmentOf(id: string, options?: EpisodeOptions): Promise<Assignment> {
  const spec = parseId(id);
  const corpus = await loadCorpus(recipeOf(spec));
  const heldOut = corpus.cases(spec.split);
  return {
    task: taskOf(spec, options),
    mountPoint: MOUNT_POINT,
    files: corpus.files,
    starter: new Map([[HELD_OUT_LIST, heldOut.map((packet) => `${packet.id}\n`).join("")]]),
    heldOut,
    sealed: corpus.cases(sealedSetOf(spec.split)),
    entryModule: ENTRY_MODULE,
    fieldOrder: linesOf(DEFAULT_SCOPE).map((line) => line.id),
    nouns: { case: "packet", group: "chapter", field: "line", whole: "return" },
    forbidden: FORBIDDEN,
    verify: corpus.verify,
  };
}
