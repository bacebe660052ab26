/** An engine given as source text. */
import type { Move } from "../../core/environment.js";
import type { EngineSource } from "./definition.js";
import { entryFileIn } from "./engine.js";

const PYTHON_FUNCTION = /^\uFEFF?def[ \t]+\w+[ \t]*\(/m;
const ES_MODULE = /^\uFEFF?export[ \t]+(\{|default\b|async\b|function\b|const\b|let\b|var\b)/m;
const COMMON_JS = /\bmodule\.exports\b|\bexports\.\w+[ \t]*=/;

export const isCode = (text: string): boolean =>
  [PYTHON_FUNCTION, ES_MODULE, COMMON_JS].some((sign) => sign.test(text));

function extensionOf(source: string): string {
  if (PYTHON_FUNCTION.test(source)) return "py";
  if (ES_MODULE.test(source)) return "mjs";
  return COMMON_JS.test(source) ? "js" : "py";
}

export const filesOf = (entryModule: string, source: EngineSource): Map<string, string> =>
  new Map(typeof source === "string" ? [[`${entryModule}.${extensionOf(source)}`, source]] : Object.entries(source));

/** Writes an engine and runs it, through the agent's own tools. */
export function engineMoves(entryModule: string, source: EngineSource): Move[] {
  const files = filesOf(entryModule, source);
  const entryFile = entryFileIn(files, entryModule);
  // A Python starter would be preferred to a JavaScript engine of the same name.
  const input = entryFile === undefined || entryFile.endsWith(".py") ? {} : { entry_module: entryFile };
  return [
    ...[...files].map(([path, content]) => ({ tool: "write", input: { file_path: `/workspace/${path}`, content } })),
    { tool: "run_engine", input },
  ];
}
