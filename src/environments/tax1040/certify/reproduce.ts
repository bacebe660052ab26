import { isDeepStrictEqual } from "node:util";
import { manifestOf, readManifest, shippedFolderOf } from "../corpus/manifest.js";
import { shippedRecipeOf } from "../corpus/recipe.js";
import { renderPackets } from "../corpus/render.js";
import type { Certified } from "./index.js";

function differingFields(built: object, shipped: object): string[] {
  const expected = new Map(Object.entries(shipped));
  return Object.entries(built)
    .filter(([field, value]) => !isDeepStrictEqual(value, expected.get(field)))
    .map(([field]) => field);
}

/** The fields in which the manifest of freshly drawn and certified households differs from the shipped one. */
export function differencesFromShipped({ recipe, drawn, certificate }: Certified): string[] {
  const base = shippedRecipeOf(recipe);
  const certification = { engines: certificate.engines, drops: certificate.disagreements };
  const { sha256, ...built } = manifestOf(base, renderPackets(base, drawn), certification);
  const shipped = readManifest(shippedFolderOf(recipe));
  const hashes = differingFields(sha256, shipped.sha256).map((name) => `sha256.${name}`);
  return [...hashes, ...differingFields(built, shipped)];
}
