/** The test split is frozen. Digests of its evidence and keys ship with the package, so that drift shows. */
import { sha256 } from "../../core/hash.js";
import type { GivenCase } from "../../kit/workbench/definition.js";
import { HISTORY_FILE, readAsset } from "./paths.js";

export const DIGESTS_FILE = "test-digests.json";

interface Drawn {
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly heldOut: readonly GivenCase[];
  readonly sealed: readonly GivenCase[];
}

export function digestOf({ files, heldOut, sealed }: Drawn): string {
  const drawn = [...files].filter(([path]) => path === HISTORY_FILE || path.startsWith("documents/"));
  const keys = [...heldOut, ...sealed].map(({ id, key }) => [id, key]);
  return sha256(JSON.stringify([drawn.map(([, content]) => sha256(content)), keys])).slice(0, 16);
}

export const frozenDigests = (): Readonly<Record<string, string>> => JSON.parse(readAsset(DIGESTS_FILE));
