/**
 * An engine as one text. A single file with the default names and limits is just its source. Anything else is a
 * bundle: a first line of settings, then each file under a heading that gives its path and its length in lines.
 */
import { isUtf8 } from "node:buffer";
import { z } from "zod";
import type { Assignment } from "./assignment.js";
import { DEFAULT_FUNCTION, ENTRY_FILE, type Engine, FUNCTION_NAME, fingerprint } from "./engine.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";
import { overLimit, toWorkspace, type Workspace } from "./workspace.js";

type Defaults = Pick<Assignment, "starter" | "entryModule">;

const BUNDLE_FORMAT = 1;
const BUNDLE_MARK = "### ledgergym-engine ";
const FILE_MARK = "### file ";
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

const FENCED = /^```[\w+-]*[ \t]*\r?\n(.*)\n```$/s;
const PYTHON_FUNCTION = /^\uFEFF?def[ \t]+\w+[ \t]*\(/m;
const ES_MODULE = /^\uFEFF?export[ \t]+(\{|default\b|async\b|function\b|const\b|let\b|var\b)/m;
const COMMON_JS = /\bmodule\.exports\b|\bexports\.\w+[ \t]*=/;

const bundleHeading = z.object({
  format: z.number().max(BUNDLE_FORMAT, "this bundle needs a newer ledgergym"),
  entry_file: z.string().regex(ENTRY_FILE),
  entry_function: z.string().regex(FUNCTION_NAME),
  case_seconds: z.number().positive().max(LIMITS.caseSeconds.most),
  batch_seconds: z.number().positive().max(LIMITS.batchSeconds.most),
  /** The starter files that are as the assignment gave them, and so are not repeated. */
  starter: z.array(z.string()),
});

const isName = (name: string) => !["", ".", ".."].includes(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;
const isPath = (path: string) =>
  Buffer.byteLength(path) <= MAX_PATH_BYTES &&
  !/[\0\p{Cs}]/u.test(path) &&
  path.replace(/\/$/, "").split("/").every(isName);

const fileHeading = z.object({
  path: z.string().refine(isPath, "not a relative path"),
  lines: z.int().min(1),
  base64: z.boolean().optional(),
});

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

function readHeading<T>(schema: z.ZodType<T>, mark: string, line = ""): T {
  try {
    if (line.startsWith(mark)) return schema.parse(JSON.parse(line.slice(mark.length)));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    if (issue) throw new Refusal(`the bundle is malformed: ${issue.path.join(".")}: ${issue.message}`);
  }
  throw new Refusal(`the bundle is malformed: expected "${mark.trim()}" and a JSON object`);
}

/** Otherwise writing the files would fail, and look like a fault of ours. */
function requireWritable(files: Workspace): void {
  const folders = new Set<string>();
  for (const path of files.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) folders.add(path.slice(0, end));
    if (folders.size > LIMITS.workspace.files) throw overLimit("files");
  }
  const clash = [...folders].find((folder) => files.has(folder));
  if (clash !== undefined) throw new Refusal("the bundle is malformed: one path is both a file and a folder");
}

function readBundle({ starter }: Defaults, text: string): Engine {
  const lines = text.split("\n");
  const heading = readHeading(bundleHeading, BUNDLE_MARK, lines[0]);
  const files = new Map([...toWorkspace(starter)].filter(([path]) => heading.starter.includes(path)));
  const end = lines.findLastIndex((line) => line.trim() !== "");
  for (let at = 1; at <= end; ) {
    const { path, lines: count, base64 } = readHeading(fileHeading, FILE_MARK, lines[at]);
    files.set(path, Buffer.from(lines.slice(at + 1, at + 1 + count).join("\n"), base64 ? "base64" : "utf8"));
    if (files.size > LIMITS.workspace.files) throw overLimit("files");
    at += 1 + count;
  }
  requireWritable(files);
  if (!files.has(heading.entry_file)) throw new Refusal("the bundle is malformed: it lacks its entry file");
  return {
    files,
    entryFile: heading.entry_file,
    entryFunction: heading.entry_function,
    caseSeconds: heading.case_seconds,
    batchSeconds: heading.batch_seconds,
  };
}

/** Throws a `Refusal` for a text that holds no engine. */
export const readCompletion = (defaults: Defaults, text: string): Engine =>
  text.startsWith(BUNDLE_MARK) ? readBundle(defaults, text) : readSource(defaults, text);

function section(path: string, content: Buffer): string {
  const base64 = !isUtf8(content) || content.includes(0);
  const text = content.toString(base64 ? "base64" : "utf8");
  const heading = { path, lines: text.split("\n").length, ...(base64 && { base64 }) };
  return `${FILE_MARK}${JSON.stringify(heading)}\n${text}`;
}

function writeBundle({ starter }: Defaults, engine: Engine): string {
  const kept = [...toWorkspace(starter)].filter(([path, content]) => engine.files.get(path)?.equals(content));
  const heading: z.infer<typeof bundleHeading> = {
    format: BUNDLE_FORMAT,
    entry_file: engine.entryFile,
    entry_function: engine.entryFunction,
    case_seconds: engine.caseSeconds,
    batch_seconds: engine.batchSeconds,
    starter: kept.map(([path]) => path),
  };
  const sections = [...engine.files]
    .filter(([path]) => !heading.starter.includes(path))
    .sort(([a], [b]) => Number(b === engine.entryFile) - Number(a === engine.entryFile))
    .map(([path, content]) => section(path, content));
  return [BUNDLE_MARK + JSON.stringify(heading), ...sections].join("\n");
}

export function writeCompletion(defaults: Defaults, engine: Engine): string {
  const source = engine.files.get(engine.entryFile)?.toString() ?? "";
  const isReadable = source.trim() !== "" && !source.startsWith(BUNDLE_MARK);
  const isWhole = isReadable && fingerprint(readSource(defaults, source)) === fingerprint(engine);
  return isWhole ? source : writeBundle(defaults, engine);
}
