import { isDeepStrictEqual } from "node:util";
import { manifestOf, readManifest, SHIPPED_FOLDER } from "../corpus/manifest.js";
import { SHIPPED_RECIPE } from "../corpus/recipe.js";
import { renderPackets } from "../corpus/render.js";
import type { Certified } from "./index.js";

function differingFields(built: object, shipped: object): string[] {
  const expected = new Map(Object.entries(shipped));
  return Object.entries(built)
    .filter(([field, value]) => !isDeepStrictEqual(value, expected.get(field)))
    .map(([field]) => field);
}

/** The fields in which the manifest of freshly drawn and certified households differs from the shipped one. */
export function differencesFromShipped({ drawn, certificate }: Certified): string[] {
  const certification = { engines: certificate.engines, drops: certificate.disagreements };
  const { sha256, ...built } = manifestOf(SHIPPED_RECIPE, renderPackets(SHIPPED_RECIPE, drawn), certification);
  const shipped = readManifest(SHIPPED_FOLDER);
  const hashes = differingFields(sha256, shipped.sha256).map((name) => `sha256.${name}`);
  return [...hashes, ...differingFields(built, shipped)];
}
