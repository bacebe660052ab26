/** Refuses outside engines by name. With no network, this catches a mistake or a tainted image, not a disguise. */
import type { ForbiddenPackage } from "./assignment.js";
import { ENTRY_FILE } from "./engine.js";
import { Refusal } from "./refusal.js";
import type { Workspace } from "./workspace.js";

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

/** One pass, with bounded backtracking, however large the source. */
function importPattern({ modules }: ForbiddenPackage): RegExp {
  const module = `(?:${modules.map((name) => name.replace(/[\W_]/g, "[-_.]")).join("|")})`;
  const forms = [
    String.raw`^[ \t]*import[ \t](?:[\w., \t]{0,200}[, \t])?${module}\b`,
    String.raw`^[ \t]*from[ \t]+${module}(?:\.[\w.]{1,200})?[ \t]+import\b`,
    String.raw`(?:\b(?:require|import|import_module|__import__)\(|\bfrom )["']${module}["'./]`,
  ];
  return new RegExp(forms.join("|"), "im");
}

export function refuseForbidden(
  files: Workspace,
  installed: readonly string[],
  forbidden: readonly ForbiddenPackage[],
): void {
  const refuseIf = (name: string | undefined, where: string) => {
    if (name) throw new Refusal(`${name} is not allowed, and ${where}`);
  };
  const imports = forbidden.map((entry) => ({ name: entry.name, pattern: importPattern(entry) }));
  refuseIf(findForbidden(installed, forbidden), "it is among the installed packages");
  for (const [path, content] of files) {
    refuseIf(findForbidden(path.split("/"), forbidden), `${path} has its name`);
    const source = ENTRY_FILE.test(path) ? content.toString("latin1") : "";
    refuseIf(imports.find(({ pattern }) => pattern.test(source))?.name, `${path} imports it`);
  }
}
