/** What a copy of this package needs in order to run: for the Python wheel, and for images. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { HostError } from "./errors.js";
import { packageRoot } from "./package.js";

/** Where the package lies in a copy. Its dependencies keep their places, inside it or beside it. */
export const COPIED_ROOT = "node_modules/ledgergym";

const NEVER_RUN = /(\.map|\.d\.[cm]?ts|\.tsbuildinfo|\.pyc)$/;

interface Manifest {
  readonly name: string;
  readonly files?: readonly string[];
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
  readonly peerDependenciesMeta?: Readonly<Record<string, { readonly optional?: boolean }>>;
}

const manifestOf = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function findPackage(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  return dirname(from) === from ? undefined : findPackage(name, dirname(from));
}

/** Whole packages, so that what is loaded late or by a thread is there without being listed. */
function addDependencies(folder: string, found: Set<string>): void {
  const manifest = manifestOf(folder);
  const { dependencies, optionalDependencies = {}, peerDependencies = {}, peerDependenciesMeta } = manifest;
  const peers = Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta?.[name]?.optional);
  for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
    const dependency = findPackage(name, folder);
    if (!dependency && !(name in optionalDependencies)) {
      throw new HostError(`${manifest.name} needs ${name}, which is not installed: run \`npm ci\``);
    }
    if (!dependency || found.has(dependency)) continue;
    found.add(dependency);
    addDependencies(dependency, found);
  }
}

function filesIn(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found && !NEVER_RUN.test(path) ? [path] : [];
  const names = readdirSync(path).filter((name) => name !== "node_modules");
  return names.flatMap((name) => filesIn(join(path, name)));
}

/** Each file's path here, and its path in a copy. */
export function installedFiles(): Record<string, string> {
  const root = resolve(packageRoot);
  const published = (manifestOf(root).files ?? []).filter((name) => !name.startsWith("!") && name !== "python");
  const own = ["package.json", "LICENSE", ...published].map((name) => join(root, name));
  const dependencies = new Set<string>();
  addDependencies(root, dependencies);
  const files = [...own, ...dependencies].flatMap(filesIn);
  return Object.fromEntries(files.map((file) => [file, join(COPIED_ROOT, relative(root, file))]));
}
