import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));

/** A shipped file, found the same way from `src` (tests) and from `dist`. */
export const packageFile = (...path: string[]): string => join(packageRoot, ...path);

export const packageVersion: string = JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version;
