/** From a recipe to a packed corpus. Pure apart from reading the shipped keys, and slow enough to want a thread. */
import { hasVariant } from "../task-id.js";
import { drawPackets, householdOf, keyOf, type Packet, type PacketRecord } from "./draw.js";
import { guidesOf } from "./guides.js";
import {
  altered,
  type Certification,
  keysText,
  type Manifest,
  manifestOf,
  readStored,
  SHIPPED_FOLDER,
  UNCERTIFIED,
  writeStored,
} from "./manifest.js";
import { pack } from "./pack.js";
import { arithmeticOf, hasShippedHouseholds, lawOf, type Recipe } from "./recipe.js";
import { renderPackets } from "./render.js";

export interface PackedCorpus {
  readonly manifest: Manifest;
  readonly documents: Uint8Array<ArrayBuffer>;
  /** As in keys.json. */
  readonly keys: string;
  /** SPEC.md and its companions, by file name. */
  readonly guides: ReadonlyMap<string, string>;
}

function assemble(recipe: Recipe, packets: readonly Packet[], certification: Certification): PackedCorpus {
  const documents = pack(renderPackets(recipe, packets));
  const manifest = manifestOf(recipe, packets, documents, certification);
  return { manifest, documents, keys: keysText(packets), guides: guidesOf(recipe) };
}

/** The packets that tasks of this recipe are graded on. The shipped keys name their draws, so nothing is searched. */
export function packetsOf(recipe: Recipe): Packet[] {
  if (!hasShippedHouseholds(recipe)) return drawPackets(recipe);
  const law = lawOf(recipe);
  const filed = hasVariant(recipe.variants, "filed");
  const records: PacketRecord[] = JSON.parse(readStored(SHIPPED_FOLDER).keys);
  return records.map((record) => {
    const household = householdOf(recipe, law, record);
    return { ...record, household, key: filed ? keyOf(household, law, arithmeticOf(recipe.variants)) : record.key };
  });
}

export function buildCorpus(recipe: Recipe): PackedCorpus {
  if (!hasShippedHouseholds(recipe)) return assemble(recipe, packetsOf(recipe), UNCERTIFIED);
  const { manifest: shipped } = readStored(SHIPPED_FOLDER);
  const certification = hasVariant(recipe.variants, "filed") ? UNCERTIFIED : shipped;
  const corpus = assemble(recipe, packetsOf(recipe), certification);
  const { households, documents } = corpus.manifest.sha256;
  if (households !== shipped.sha256.households) throw altered("the households are not those that were keyed");
  if (!hasVariant(recipe.variants, "messy") && documents !== shipped.sha256.documents) throw altered("the documents");
  return corpus;
}

/** Writes keys.json and manifest.json. */
export function writeCorpus(
  folder: string,
  recipe: Recipe,
  packets: readonly Packet[],
  certification: Certification,
): Manifest {
  const { manifest } = assemble(recipe, packets, certification);
  writeStored(folder, manifest, packets);
  return manifest;
}
