/**
 * Several files as one text: a first line of settings, then each file under a heading that gives its path and its
 * length in lines. Binary and bulky files follow in one compressed section, which keeps a run log's lines bounded.
 */
import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import { z } from "zod";
import type { Files } from "./assignment.js";
import { ENTRY_FILE, type Engine, FUNCTION_NAME } from "./engine.js";
import { LIMITS, MIB } from "./limits.js";
import { Refusal } from "./refusal.js";
import { overLimit, pack, toWorkspace, unpack, type Workspace } from "./workspace.js";

export const BUNDLE_MARK = "### ledgergym-engine ";
export const READABLE_BYTES = MIB;

const FORMAT = 1;
const FILE_MARK = "### file ";
const PACKED_MARK = "### packed ";
const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;

const isName = (name: string): boolean => !["", ".", ".."].includes(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;

function isPath(text: string): boolean {
  if (Buffer.byteLength(text) > MAX_PATH_BYTES || /[\0\p{Cs}]/u.test(text)) return false;
  return text.replace(/\/$/, "").split("/").every(isName);
}

const relativePath = z.string().refine(isPath, "not a relative path");

const bundleHeading = z.object({
  format: z.number().max(FORMAT, "this bundle needs a newer ledgergym"),
  entry_file: z.string().regex(ENTRY_FILE),
  entry_function: z.string().regex(FUNCTION_NAME),
  case_seconds: z.number().positive().max(LIMITS.caseSeconds.most),
  batch_seconds: z.number().positive().max(LIMITS.batchSeconds.most),
  /** The starter files that are as the assignment gave them, and so are not repeated. */
  starter: z.array(z.string()),
});
const fileHeading = z.object({ path: relativePath, lines: z.int().min(1) });
const packedHeading = z.object({ files: z.array(z.tuple([relativePath, z.int().min(0)])) });

const malformed = (why: string): Refusal => new Refusal(`the bundle is malformed: ${why}`);

function readHeading<T>(schema: z.ZodType<T>, mark: string, line = ""): T {
  try {
    if (line.startsWith(mark)) return schema.parse(JSON.parse(line.slice(mark.length)));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    if (issue) throw malformed(`${issue.path.join(".")}: ${issue.message}`);
  }
  throw malformed(`expected "${mark.trim()}" and a JSON object`);
}

function inflate(base64 = ""): Buffer {
  try {
    return gunzipSync(Buffer.from(base64, "base64"), { maxOutputLength: LIMITS.workspace.expandedBytes });
  } catch {
    throw malformed("its packed section is damaged or too large");
  }
}

function* readSections(lines: readonly string[]): Generator<[string, Buffer]> {
  const last = lines.findLastIndex((line) => line.trim() !== "");
  for (let at = 1; at <= last; ) {
    if (lines[at]?.startsWith(PACKED_MARK)) {
      yield* unpack(readHeading(packedHeading, PACKED_MARK, lines[at]).files, inflate(lines[at + 1]));
      return;
    }
    const { path, lines: count } = readHeading(fileHeading, FILE_MARK, lines[at]);
    yield [path, Buffer.from(lines.slice(at + 1, at + 1 + count).join("\n"))];
    at += 1 + count;
  }
}

/** Otherwise writing the files would fail, and look like a fault of ours. */
function requireWritable(files: Workspace): void {
  const folders = new Set<string>();
  for (const path of files.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) folders.add(path.slice(0, end));
    if (folders.size > LIMITS.workspace.files) throw overLimit("files");
  }
  if ([...folders].some((folder) => files.has(folder))) throw malformed("one path is both a file and a folder");
}

export function readBundle(starter: Files, text: string): Engine {
  const lines = text.split("\n");
  const heading = readHeading(bundleHeading, BUNDLE_MARK, lines[0]);
  const files = new Map([...toWorkspace(starter)].filter(([path]) => heading.starter.includes(path)));
  for (const [path, content] of readSections(lines)) {
    files.set(path, content);
    if (files.size > LIMITS.workspace.files) throw overLimit("files");
  }
  requireWritable(files);
  if (!files.has(heading.entry_file)) throw malformed("it lacks its entry file");
  return {
    files,
    entryFile: heading.entry_file,
    entryFunction: heading.entry_function,
    caseSeconds: heading.case_seconds,
    batchSeconds: heading.batch_seconds,
  };
}

function fileSection(path: string, text: string): string {
  return `${FILE_MARK}${JSON.stringify({ path, lines: text.split("\n").length })}\n${text}`;
}

async function packedSection(workspace: Workspace): Promise<string> {
  const { files, contents } = pack(workspace);
  return `${PACKED_MARK}${JSON.stringify({ files })}\n${(await promisify(gzip)(contents)).toString("base64")}`;
}

/** The entry file comes first, then other source files. */
async function writeSections(files: Workspace, entryFile: string): Promise<string[]> {
  const rank = (path: string) => Number(path !== entryFile) + Number(!ENTRY_FILE.test(path));
  const sections: string[] = [];
  const bulky = new Map<string, Buffer>();
  let room = READABLE_BYTES;
  for (const [path, content] of [...files].sort(([a], [b]) => rank(a) - rank(b))) {
    if (content.length <= room && isUtf8(content) && !content.includes(0)) {
      sections.push(fileSection(path, content.toString()));
      room -= content.length;
    } else {
      bulky.set(path, content);
    }
  }
  return bulky.size > 0 ? [...sections, await packedSection(bulky)] : sections;
}

export async function writeBundle(starter: Files, engine: Engine): Promise<string> {
  const kept = [...toWorkspace(starter)].filter(([path, content]) => engine.files.get(path)?.equals(content));
  const heading: z.infer<typeof bundleHeading> = {
    format: FORMAT,
    entry_file: engine.entryFile,
    entry_function: engine.entryFunction,
    case_seconds: engine.caseSeconds,
    batch_seconds: engine.batchSeconds,
    starter: kept.map(([path]) => path),
  };
  const own = new Map([...engine.files].filter(([path]) => !heading.starter.includes(path)));
  return [BUNDLE_MARK + JSON.stringify(heading), ...(await writeSections(own, engine.entryFile))].join("\n");
}
