/** What is stored of a corpus: its households, its keys, and a manifest that says who checked them. */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HostError, messageOf } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { packageFile } from "../../../core/package.js";
import type { Drop } from "../../../tax/certify/certificate.js";
import { householdToJson } from "../../../tax/household/json.js";
import { DEFAULT_YEAR, NAME, type Variant, VERSION } from "../task-id.js";
import type { Packet, PacketRecord } from "./draw.js";
import { editionOf, hasShippedHouseholds, type Recipe } from "./recipe.js";
import type { PrintedPacket } from "./render.js";

const FORMAT = 1;

/** Where the shipped households of a recipe's year and forms are. */
export const shippedFolderOf = (recipe: Recipe): string =>
  packageFile("assets", NAME, ["corpus", ...editionOf(recipe)].join("-"));

export interface Certification {
  /** The version of each outside engine that agreed with every key. */
  readonly engines: Readonly<Record<string, string>>;
  readonly drops: readonly Drop[];
}

export const UNCERTIFIED: Certification = { engines: {}, drops: [] };

export interface Manifest {
  readonly format: number;
  readonly env: string;
  readonly version: string;
  /** Absent for the default year. */
  readonly year?: number;
  readonly variants: readonly Variant[];
  readonly chapters: readonly number[];
  /** Packets and atoms by set. */
  readonly sets: Readonly<Record<string, { readonly packets: number; readonly atoms: number }>>;
  readonly sha256: { readonly households: string; readonly documents: string; readonly keys: string };
  /** The calculators that computed these very keys: always ours, and the outside engines only if they ran. */
  readonly calculators: readonly string[];
  readonly engines: Certification["engines"];
  readonly drop_count: number;
  readonly drops: readonly Drop[];
}

/** JSON with one packet a line. */
export const keysText = (records: readonly PacketRecord[]): string =>
  `[\n${records.map(({ id, set, chapter, draw, key }) => JSON.stringify({ id, set, chapter, draw, key })).join(",\n")}\n]\n`;

const householdLine = ({ household }: Packet): string => `${JSON.stringify(householdToJson(household))}\n`;

/** JSON Lines as `calc` reads them, in the order of the keys. */
const householdsText = (packets: readonly Packet[]): string => packets.map(householdLine).join("");

/** Equal for packets of the same household, whatever their ids and documents. */
export const fingerprintOf = (packet: Packet): string => sha256(householdLine(packet));

/** Of every path and text in turn, each ended by a zero byte, which no text holds. */
export function documentsHash(packets: readonly PrintedPacket[]): string {
  const hash = createHash("sha256");
  for (const { set, id, files } of packets) {
    for (const [path, text] of files) hash.update(`${set}/${id}/${path}\0${text}\0`);
  }
  return hash.digest("hex");
}

/** Outside the first corpus, a certification has the oracle's agreement too. */
export function calculatorsOf(spec: Pick<Recipe, "year" | "variants">, engines: Certification["engines"]): string[] {
  const outside = Object.keys(engines);
  return ["ledgergym", ...outside, ...(outside.length > 0 && editionOf(spec).length > 0 ? ["python-oracle"] : [])];
}

export function manifestOf(
  recipe: Recipe,
  packets: readonly PrintedPacket[],
  { engines, drops }: Certification,
): Manifest {
  const sets: Record<string, { packets: number; atoms: number }> = {};
  for (const { set, key } of packets) {
    sets[set] ??= { packets: 0, atoms: 0 };
    sets[set].packets++;
    sets[set].atoms += Object.keys(key).length;
  }
  return {
    format: FORMAT,
    env: NAME,
    version: VERSION,
    ...(recipe.year !== DEFAULT_YEAR && { year: recipe.year }),
    variants: recipe.variants,
    chapters: recipe.chapters,
    sets,
    sha256: {
      households: sha256(householdsText(packets)),
      documents: documentsHash(packets),
      keys: sha256(keysText(packets)),
    },
    calculators: calculatorsOf(recipe, engines),
    engines,
    drop_count: new Set(drops.map(({ draw }) => draw)).size,
    drops,
  };
}

export const manifestText = (manifest: Manifest): string => `${JSON.stringify(manifest, null, 2)}\n`;

const STORED_FILES = { households: "households.jsonl", keys: "keys.json" } as const;

export function writeStored(folder: string, manifest: Manifest, packets: readonly Packet[]): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, STORED_FILES.households), householdsText(packets));
  writeFileSync(join(folder, STORED_FILES.keys), keysText(packets));
  writeFileSync(join(folder, "manifest.json"), manifestText(manifest));
}

export const altered = (what: string): HostError =>
  new HostError(`the ${NAME} corpus fails its SHA-256 check (${what}): reinstall ledgergym`);

export function reading<T>(folder: string, name: string, parse: (text: string) => T): T {
  try {
    return parse(readFileSync(join(folder, name), "utf8"));
  } catch (error) {
    throw new HostError(`cannot read ${join(folder, name)}: ${messageOf(error)}`);
  }
}

export function readManifest(folder: string): Manifest {
  const manifest: Manifest | null = reading(folder, "manifest.json", JSON.parse);
  if (manifest?.format === FORMAT && manifest.version === VERSION) return manifest;
  const found = `format ${manifest?.format} of ${manifest?.version}`;
  throw new HostError(`the corpus in ${folder} has ${found}, and this ledgergym reads format ${FORMAT} of ${VERSION}`);
}

/** The text of a stored file, if it matches the manifest beside it. */
export function readStored(folder: string, part: keyof typeof STORED_FILES): string {
  const text = reading(folder, STORED_FILES[part], String);
  if (sha256(text) !== readManifest(folder).sha256?.[part]) throw altered(STORED_FILES[part]);
  return text;
}

export function verifyShippedKeys(recipe: Recipe): void {
  if (hasShippedHouseholds(recipe)) readStored(shippedFolderOf(recipe), "keys");
}
