import { recipeOf } from "../../../src/environments/tax1040/corpus/recipe.js";
import { select } from "../../../src/environments/tax1040/select.js";
import { parseId } from "../../../src/environments/tax1040/task-id.js";

/** A small task: a corpus of one chapter builds in a tenth of the time. */
export const smallTask = (variants: string[], chapter: number, split = "train", index = 0) =>
  select({ variants: ["fresh", ...variants], chapters: [chapter], split }).idAt(index);

export const recipeFor = (id: string) => recipeOf(parseId(id));
