/** Refuses outside engines by name. With no network, this catches a mistake or a tainted image, not a disguise. */
import type { ForbiddenPackage } from "./assignment.js";
import { ENTRY_FILE } from "./engine.js";
import { Refusal } from "./refusal.js";
import type { Workspace } from "./workspace.js";

const IMPORTS = [
  /^[ \t]*import[ \t]([\w., \t]+)/gm,
  /^[ \t]*from[ \t]+([\w.]+)[ \t]+import\b/gm,
  /(?:\b(?:require|import|import_module|__import__)\(|\bfrom )["']([\w.-]+)/g,
];

const normalised = (name: string): string => name.toLowerCase().replaceAll("-", "_");

/** Matches "name", "name.py", "name-1.0.dist-info" and "name-1.0-py3-none-any.whl", but not "name_notes.txt". */
const FILE_ENDING = /^$|^_\d+\.|^\.(py[cd]?|[mc]?js|so|zip|whl|egg|tar|tgz|cpython)(?![a-z])/;

function namedBy(name: string, forbidden: readonly ForbiddenPackage[]): ForbiddenPackage | undefined {
  const text = normalised(name);
  const isNamed = (module: string) => text.startsWith(module) && FILE_ENDING.test(text.slice(module.length));
  return forbidden.find(({ modules }) => modules.map(normalised).some(isNamed));
}

/** The name of a forbidden package among these files or modules. */
export function findForbidden(names: Iterable<string>, forbidden: readonly ForbiddenPackage[]): string | undefined {
  for (const name of new Set(names)) {
    const found = namedBy(name, forbidden);
    if (found) return found.name;
  }
  return undefined;
}

function* importedModules(source: string, forbidden: readonly ForbiddenPackage[]): Generator<string> {
  const text = normalised(source);
  if (!forbidden.some(({ modules }) => modules.some((module) => text.includes(normalised(module))))) return;
  for (const pattern of IMPORTS) {
    for (const [, list = ""] of source.matchAll(pattern)) {
      for (const item of list.split(",")) yield item.trim().split(/[.\s]/, 1).join("");
    }
  }
}

export function refuseForbidden(
  files: Workspace,
  installed: readonly string[],
  forbidden: readonly ForbiddenPackage[],
) {
  const refuseAny = (names: Iterable<string>, where: string) => {
    const name = findForbidden(names, forbidden);
    if (name) throw new Refusal(`${name} is not allowed, and ${where}`);
  };
  refuseAny(installed, "it is among the installed packages");
  for (const [path, content] of files) {
    refuseAny(path.split("/"), `${path} has its name`);
    if (ENTRY_FILE.test(path)) refuseAny(importedModules(content.toString(), forbidden), `${path} imports it`);
  }
}
