/** A corpus in the shape that episodes share. */
import { required } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import type { Case, Files } from "../../../kit/workbench/assignment.js";
import { POOL_FOLDER } from "../paths.js";
import type { PackedCorpus } from "./build.js";
import type { PacketRecord } from "./draw.js";
import { altered, keysText, type Manifest, readStored, SHIPPED_FOLDER } from "./manifest.js";
import { unpack } from "./pack.js";
import { hasShippedHouseholds, type Recipe, VISIBLE } from "./recipe.js";

export interface Corpus {
  readonly manifest: Manifest;
  /** All that an agent may see: the guides and the visible pool. */
  readonly files: Files;
  /** A held-out or sealed set. The same array on every call. */
  cases(set: string): readonly Case[];
  /** Throws a `HostError` if a document or key is no longer what the manifest says. */
  verify(): void;
}

const withoutNumber = (id: string): string => id.slice(0, id.lastIndexOf("_"));

export function openCorpus(recipe: Recipe, { manifest, documents, keys, guides }: PackedCorpus): Corpus {
  const records: PacketRecord[] = JSON.parse(keys);
  const files = new Map<string, string | Uint8Array>(guides);
  const folders = new Map<string, Map<string, Uint8Array>>();
  const sets = new Map<string, Case[]>();
  for (const { id, set, key } of records.filter((record) => record.set !== VISIBLE)) {
    const folder = new Map<string, Uint8Array>();
    folders.set(id, folder);
    sets.set(set, [...(sets.get(set) ?? []), { id, group: withoutNumber(id), files: folder, key }]);
  }
  for (const [path, content] of unpack(documents)) {
    const [set, id = "", ...rest] = path.split("/");
    if (set === VISIBLE) files.set([POOL_FOLDER, id, ...rest].join("/"), content);
    else required(folders.get(id), `key of ${id}`).set(rest.join("/"), content);
  }
  return {
    manifest,
    files,
    cases: (set) => required(sets.get(set), `set ${set}`),
    verify() {
      if (hasShippedHouseholds(recipe)) readStored(SHIPPED_FOLDER, "keys");
      if (sha256(documents) !== manifest.sha256.documents) throw altered("the documents");
      if (sha256(keysText(records)) !== manifest.sha256.keys) throw altered("the keys");
    },
  };
}
