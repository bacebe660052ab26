/** The gate that endless tasks share no household. It draws many corpora, so this is also its threads' module. */
import { Piscina } from "piscina";
import { builtModule } from "../../../core/package.js";
import { packetsOf } from "../corpus/build.js";
import type { Packet } from "../corpus/draw.js";
import { fingerprintOf } from "../corpus/manifest.js";
import type { Recipe } from "../corpus/recipe.js";
import { faultless } from "./gate.js";

const RECIPES_AT_ONCE = 16;

export default function fingerprintsOf(recipe: Recipe): string[] {
  return packetsOf(recipe).map(fingerprintOf);
}

export async function shareNoHousehold(name: string, recipes: readonly Recipe[], shipped: readonly Packet[]) {
  const seen = new Set(shipped.map(fingerprintOf));
  const faults: string[] = [];
  const filename = builtModule("environments/tax1040/gates/repeats.js");
  const pool = new Piscina<Recipe, string[]>({ filename, minThreads: 0 });
  try {
    for (let first = 0; first < recipes.length; first += RECIPES_AT_ONCE) {
      const batch = recipes.slice(first, first + RECIPES_AT_ONCE).map((recipe) => pool.run(recipe));
      for (const [offset, fingerprints] of (await Promise.all(batch)).entries()) {
        if (fingerprints.some((print) => seen.has(print))) faults.push(`task ${first + offset} repeats a household`);
        for (const print of fingerprints) seen.add(print);
      }
    }
  } finally {
    await pool.destroy();
  }
  const checked = `${recipes.length} consecutive ids and the shipped corpus: ${seen.size} households`;
  return faultless(name, recipes.length, faults, checked);
}
