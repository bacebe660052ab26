/** From a recipe to a packed corpus. Pure apart from reading the shipped files, and slow enough to want a thread. */
import { required } from "../../../core/errors.js";
import { FILED } from "../../../tax/arithmetic.js";
import { readHousehold } from "../../../tax/household/schema.js";
import { LAW_2024 } from "../../../tax/law/y2024.js";
import { hasVariant } from "../task-id.js";
import { drawPackets, keyOf, type Packet, type PacketRecord } from "./draw.js";
import { guidesOf } from "./guides.js";
import {
  altered,
  type Certification,
  keysText,
  type Manifest,
  manifestOf,
  readManifest,
  readStored,
  SHIPPED_FOLDER,
  UNCERTIFIED,
  writeStored,
} from "./manifest.js";
import { pack } from "./pack.js";
import { hasShippedHouseholds, lawOf, type Recipe } from "./recipe.js";
import { renderPackets } from "./render.js";

export interface PackedCorpus {
  readonly manifest: Manifest;
  readonly documents: Uint8Array<ArrayBuffer>;
  /** As in keys.json. */
  readonly keys: string;
  /** SPEC.md and its companions, by file name. */
  readonly guides: ReadonlyMap<string, string>;
}

export function assemble(recipe: Recipe, packets: readonly Packet[], certification: Certification): PackedCorpus {
  const documents = pack(renderPackets(recipe, packets));
  const manifest = manifestOf(recipe, packets, documents, certification);
  return { manifest, documents, keys: keysText(packets), guides: guidesOf(recipe) };
}

export function readPackets(folder: string): Packet[] {
  const records: PacketRecord[] = JSON.parse(readStored(folder, "keys"));
  const households = readStored(folder, "households").split("\n");
  return records.map((record, position) => ({
    ...record,
    household: readHousehold(JSON.parse(required(households[position], `household of ${record.id}`)), LAW_2024),
  }));
}

/** The packets that tasks of this recipe are graded on. */
export function packetsOf(recipe: Recipe): Packet[] {
  if (!hasShippedHouseholds(recipe)) return drawPackets(recipe);
  const shipped = readPackets(SHIPPED_FOLDER);
  if (!hasVariant(recipe.variants, "filed")) return shipped;
  return shipped.map((packet) => ({ ...packet, key: keyOf(packet.household, lawOf(recipe), FILED) }));
}

export function buildCorpus(recipe: Recipe): PackedCorpus {
  if (!hasShippedHouseholds(recipe)) return assemble(recipe, packetsOf(recipe), UNCERTIFIED);
  const shipped = readManifest(SHIPPED_FOLDER);
  const corpus = assemble(recipe, packetsOf(recipe), hasVariant(recipe.variants, "filed") ? UNCERTIFIED : shipped);
  const sameDocuments = corpus.manifest.sha256.documents === shipped.sha256.documents;
  if (!sameDocuments && !hasVariant(recipe.variants, "messy")) throw altered("the documents");
  return corpus;
}

/** Writes households.jsonl, keys.json and manifest.json. */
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
