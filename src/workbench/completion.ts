/** An engine as one text. A single file with the default names and limits is just its source; the rest are bundles. */
import type { Assignment } from "./assignment.js";
import { BUNDLE_MARK, READABLE_BYTES, readBundle, writeBundle } from "./bundle.js";
import { DEFAULT_FUNCTION, type Engine, fingerprint } from "./engine.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";
import { toWorkspace } from "./workspace.js";

type Defaults = Pick<Assignment, "starter" | "entryModule">;

const FENCED = /^```[\w+-]*[ \t]*\r?\n(.*)\n```$/s;
const PYTHON_FUNCTION = /^\uFEFF?def[ \t]+\w+[ \t]*\(/m;
const ES_MODULE = /^\uFEFF?export[ \t]+(\{|default\b|async\b|function\b|const\b|let\b|var\b)/m;
const COMMON_JS = /\bmodule\.exports\b|\bexports\.\w+[ \t]*=/;

function extensionOf(source: string): string {
  if (PYTHON_FUNCTION.test(source)) return "py";
  if (ES_MODULE.test(source)) return "mjs";
  return COMMON_JS.test(source) ? "js" : "py";
}

function readSource({ starter, entryModule }: Defaults, text: string): Engine {
  const source = FENCED.exec(text.trim())?.[1] ?? text;
  if (source.trim() === "") throw new Refusal("the completion is empty");
  const entryFile = `${entryModule}.${extensionOf(source)}`;
  return {
    files: toWorkspace(starter).set(entryFile, Buffer.from(source)),
    entryFile,
    entryFunction: DEFAULT_FUNCTION,
    caseSeconds: LIMITS.caseSeconds.default,
    batchSeconds: LIMITS.batchSeconds.default,
  };
}

/** Throws a `Refusal` for a text that holds no engine. */
export const readCompletion = (defaults: Defaults, text: string): Engine =>
  text.startsWith(BUNDLE_MARK) ? readBundle(defaults.starter, text) : readSource(defaults, text);

export async function writeCompletion(defaults: Defaults, engine: Engine): Promise<string> {
  const source = engine.files.get(engine.entryFile)?.toString() ?? "";
  const isPlain = source.length <= READABLE_BYTES && !/^\s*($|```|### ledgergym)/.test(source);
  const isWhole = isPlain && fingerprint(readSource(defaults, source)) === fingerprint(engine);
  return isWhole ? source : writeBundle(defaults.starter, engine);
}
