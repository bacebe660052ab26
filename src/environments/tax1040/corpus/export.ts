import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HostError, InputError, messageOf } from "../../../core/errors.js";
import { parseId } from "../task-id.js";
import { buildCorpus, corpusManifest } from "./build.js";
import { type Manifest, manifestText } from "./manifest.js";
import { recipeOf } from "./recipe.js";

/** Writes what a task's agent sees at /srv/tax, and the corpus's manifest, into a new or empty folder. */
export function exportCorpus(id: string, folder: string): Manifest {
  const recipe = recipeOf(parseId(id));
  const corpus = buildCorpus(recipe);
  const manifest = corpusManifest(recipe, corpus);
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0) {
      throw new InputError(`${folder} is not empty: name a new or empty folder`);
    }
    for (const [path, content] of [...corpus.shown, ["manifest.json", manifestText(manifest)] as const]) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new HostError(`cannot write ${folder}: ${messageOf(error)}`);
  }
  return manifest;
}
