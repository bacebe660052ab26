import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));

/** A shipped file, found the same way from `src` (tests) and from `dist`. */
export const packageFile = (...path: string[]): string => join(packageRoot, ...path);

/** The URL of a compiled module, for a thread or a hook, which cannot load TypeScript. */
export const builtModule = (path: string): string => pathToFileURL(packageFile("dist", path)).href;

export const packageVersion: string = JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
