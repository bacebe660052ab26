/** Loads an environment from a module that the user has named. */
import { readFile, stat } from "node:fs/promises";
import { extname, isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "../core/environment.js";
import { InputError, messageOf } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { packageFile } from "../core/package.js";
import { FROM_FOLDER, installResolveHook } from "../core/resolve-hook.js";
import { recordSource } from "./sources.js";

const METHODS = ["splits", "select", "task", "start", "grade", "solve", "policy", "check", "explain"];
const MODULE_EXTENSIONS = [".js", ".mjs", ".cjs", ".ts", ".mts"];
const PACKAGE_NAME = /^(@[\w.-]+\/)?[\w.-]+(\/[\w./-]+)?$/;

async function locate(name: string, builtIn: readonly string[]): Promise<string> {
  if (name.startsWith("file:")) return name;
  const found = await stat(name).catch(() => undefined);
  const looksLikePath = name.startsWith(".") || isAbsolute(name);
  const isModuleFile = MODULE_EXTENSIONS.includes(extname(name));
  if (found?.isFile() && (looksLikePath || isModuleFile)) return pathToFileURL(resolve(name)).href;
  if (found?.isDirectory() && looksLikePath) throw new InputError(`${name} is a folder: name the module's file in it`);
  try {
    if (!looksLikePath && PACKAGE_NAME.test(name)) {
      const request = new URLSearchParams({ name, folder: pathToFileURL("./").href });
      const { default: url } = await import(`${FROM_FOLDER}${request}`);
      if (url.startsWith("file:")) return url;
    }
  } catch {
    // No such package: said below.
  }
  if (looksLikePath || isModuleFile) throw new InputError(`there is no file ${name}`);
  throw new InputError(
    `unknown environment "${name}": choose ${builtIn.join(" or ")}, or give a module's path or an installed package's name`,
  );
}

function isEnvironment(value: unknown): value is Environment {
  if (typeof value !== "object" || value === null) return false;
  const typeOf = (member: string) => typeof Reflect.get(value, member);
  return (
    typeOf("name") === "string" &&
    typeOf("version") === "string" &&
    METHODS.every((name) => typeOf(name) === "function")
  );
}

/** The file and line, in the user's own code, at which an error arose. */
function placeOf(error: unknown): string {
  const frames = (error instanceof Error && error.stack?.match(/file:\/\/\S+?:\d+/g)) || [];
  const frame = frames.find((each) => !each.startsWith(pathToFileURL(packageFile("dist")).href));
  return frame ? ` (at ${frame.slice(frame.lastIndexOf("/") + 1)})` : "";
}

export async function loadOutside(name: string, builtIn: readonly string[]): Promise<Environment> {
  installResolveHook();
  const url = await locate(name, builtIn);
  const { default: environment } = await import(url).catch((error) => {
    throw new InputError(`cannot load ${name}: ${messageOf(error)}${placeOf(error)}`);
  });
  if (!isEnvironment(environment)) {
    throw new InputError(`${name} is not an environment: its default export must come from singleTurn or workbench`);
  }
  if (builtIn.includes(environment.name)) {
    throw new InputError(`${name} calls itself ${environment.name}, which is built in: give it a name of its own`);
  }
  recordSource(environment, { module: name, url, sha256: sha256(await readFile(new URL(url))) });
  return environment;
}
