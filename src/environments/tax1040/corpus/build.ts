/** From a recipe to a corpus. Pure, apart from reading the shipped files. */
import { required } from "../../../core/errors.js";
import { readHousehold } from "../../../tax/household/schema.js";
import { publishedLaw } from "../../../tax/law/index.js";
import { POOL_FOLDER } from "../paths.js";
import { DEFAULT_YEAR, hasVariant } from "../task-id.js";
import { drawPackets, keyOf, type Packet, type PacketRecord } from "./draw.js";
import { guidesOf } from "./guides.js";
import {
  altered,
  type Certification,
  documentsHash,
  type Manifest,
  manifestOf,
  readManifest,
  readStored,
  shippedFolderOf,
  UNCERTIFIED,
  writeStored,
} from "./manifest.js";
import { hasShippedHouseholds, type Recipe, scopeIn, VISIBLE } from "./recipe.js";
import { type PrintedPacket, renderPackets } from "./render.js";

export interface Corpus {
  readonly packets: readonly PrintedPacket[];
  /** All that an agent may see: the guides and the visible pool. */
  readonly shown: ReadonlyMap<string, string>;
}

export function readPackets(folder: string): Packet[] {
  const law = publishedLaw(readManifest(folder).year ?? DEFAULT_YEAR);
  const records: PacketRecord[] = JSON.parse(readStored(folder, "keys"));
  const households = readStored(folder, "households").split("\n");
  return records.map((record, position) => ({
    ...record,
    household: readHousehold(JSON.parse(required(households[position], `household of ${record.id}`)), law),
  }));
}

/** The packets that tasks of this recipe are graded on. */
export function packetsOf(recipe: Recipe): Packet[] {
  if (!hasShippedHouseholds(recipe)) return drawPackets(recipe);
  const shipped = readPackets(shippedFolderOf(recipe));
  if (!hasVariant(recipe.variants, "filed")) return shipped;
  const scope = scopeIn(recipe);
  return shipped.map((packet) => ({ ...packet, key: keyOf(packet.household, scope) }));
}

export function buildCorpus(recipe: Recipe): Corpus {
  const packets = renderPackets(recipe, packetsOf(recipe));
  if (hasShippedHouseholds(recipe) && !hasVariant(recipe.variants, "messy")) {
    if (documentsHash(packets) !== readManifest(shippedFolderOf(recipe)).sha256.documents)
      throw altered("the documents");
  }
  const shown = guidesOf(recipe);
  for (const { id, files } of packets.filter(({ set }) => set === VISIBLE)) {
    for (const [path, text] of files) shown.set(`${POOL_FOLDER}/${id}/${path}`, text);
  }
  return { packets, shown };
}

/** Only the shipped keys carry the shipped certification. */
export function corpusManifest(recipe: Recipe, { packets }: Corpus): Manifest {
  const hasShippedKeys = hasShippedHouseholds(recipe) && !hasVariant(recipe.variants, "filed");
  return manifestOf(recipe, packets, hasShippedKeys ? readManifest(shippedFolderOf(recipe)) : UNCERTIFIED);
}

/** Writes households.jsonl, keys.json and manifest.json. */
export function writeCorpus(
  folder: string,
  recipe: Recipe,
  packets: readonly Packet[],
  certification: Certification,
): Manifest {
  const manifest = manifestOf(recipe, renderPackets(recipe, packets), certification);
  writeStored(folder, manifest, packets);
  return manifest;
}
