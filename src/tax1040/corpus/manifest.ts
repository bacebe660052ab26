/** What is stored of a corpus: its keys, and a manifest that says what they belong to and who checked them. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HostError, messageOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { packageFile } from "../../core/package.js";
import { NAME, type Variant, VERSION } from "../task-id.js";
import type { Packet, PacketRecord } from "./draw.js";
import type { Recipe } from "./recipe.js";

const FORMAT = 1;
export const SHIPPED_FOLDER = packageFile("assets", NAME, "corpus");

/** A household that was drawn and left out, because the calculators disagreed on it. */
export interface Drop {
  readonly draw: string;
  readonly chapter: number;
  readonly line: string;
  /** By calculator. */
  readonly values: Readonly<Record<string, number>>;
  readonly cause: string;
}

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

export const householdText = ({ household }: Pick<Packet, "household">): string =>
  JSON.stringify(household, (_name, value) => (typeof value === "bigint" ? String(value) : value));

export function manifestOf(
  recipe: Recipe,
  packets: readonly Packet[],
  documents: Uint8Array,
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
    variants: recipe.variants,
    chapters: recipe.chapters,
    sets,
    sha256: {
      households: sha256(packets.map(householdText).join("\n")),
      documents: sha256(documents),
      keys: sha256(keysText(packets)),
    },
    calculators: ["ledgergym", ...Object.keys(engines)],
    engines,
    drop_count: new Set(drops.map(({ draw }) => draw)).size,
    drops,
  };
}

export const manifestText = (manifest: Manifest): string => `${JSON.stringify(manifest, null, 2)}\n`;

export function writeStored(folder: string, manifest: Manifest, records: readonly PacketRecord[]): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "keys.json"), keysText(records));
  writeFileSync(join(folder, "manifest.json"), manifestText(manifest));
}

export const altered = (what: string): HostError =>
  new HostError(`the ${NAME} corpus fails its SHA-256 check (${what}): reinstall ledgergym`);

/** The manifest of a stored corpus, and the text of its keys, which matches it. */
export function readStored(folder: string): { manifest: Manifest; keys: string } {
  let manifest: Manifest | null;
  let keys: string;
  try {
    manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
    keys = readFileSync(join(folder, "keys.json"), "utf8");
  } catch (error) {
    throw new HostError(`cannot read the ${NAME} corpus in ${folder}: ${messageOf(error)}`);
  }
  if (manifest?.format !== FORMAT || manifest.version !== VERSION) {
    const found = `format ${manifest?.format} of ${manifest?.version}`;
    throw new HostError(
      `the corpus in ${folder} has ${found}, and this ledgergym reads format ${FORMAT} of ${VERSION}`,
    );
  }
  if (sha256(keys) !== manifest.sha256?.keys) throw altered("keys.json does not match manifest.json");
  return { manifest, keys };
}
