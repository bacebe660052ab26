import { sha256 } from "../../core/hash.js";
import { Refusal } from "./refusal.js";
import type { Workspace } from "./workspace.js";

export const DEFAULT_FUNCTION = "solve";

/** All that decides a run's result, besides the cases. */
export interface Engine {
  readonly files: Workspace;
  readonly entryFile: string;
  readonly entryFunction: string;
  readonly caseSeconds: number;
  readonly batchSeconds: number;
}

/** In order of preference. Python imports a package before a file of the same name. */
const ENTRY_ENDINGS = ["/__init__.py", ".py", ".js", ".mjs", ".cjs"];

export const ENTRY_FILE = /\.(py|[mc]?js)$/;
export const FUNCTION_NAME = /^[\w$]{1,200}$/;

const entryFilesOf = (module: string): string[] => ENTRY_ENDINGS.map((end) => module.replaceAll(".", "/") + end);

export const entryFileIn = (files: ReadonlyMap<string, unknown>, module: string): string | undefined =>
  entryFilesOf(module).find((path) => files.has(path));

/** Takes a module ("engine", "pkg.engine") or a file ("/workspace/engine.mjs"). */
export function findEntryFile(files: Workspace, entryModule: string): string {
  const name = entryModule.replace(/^(\/workspace\/|\.\/)/, "");
  const candidates = ENTRY_FILE.test(name) ? [name] : entryFilesOf(name);
  const found = candidates.find((path) => files.has(path));
  if (found === undefined) throw new Refusal(`the workspace has no ${candidates.toSorted().join(", ")}`);
  return found;
}

export function fingerprint({ files, entryFile, entryFunction, caseSeconds, batchSeconds }: Engine): string {
  const digests = [...files].map(([path, content]) => `${path} ${sha256(content)}`).sort();
  return sha256(JSON.stringify([entryFile, entryFunction, caseSeconds, batchSeconds, digests]));
}
