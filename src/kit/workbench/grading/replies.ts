/** The one gate between an engine and the host. Only graded values, names from our lists and the agent's paths pass. */
import { z } from "zod";
import type { Case } from "../assignment.js";
import type { KeyType, Value } from "../key-types.js";
import { LIMITS } from "../limits.js";
import type { Workspace } from "../workspace.js";

/** What the workbench itself can find wrong with a case. */
export const FAULTS = {
  Timeout: "over the time limit",
  Crash: "the interpreter ended",
  MemoryLimit: "over the memory limit",
  DiskLimit: "over the disk limit",
  ResultTooLarge: "the result is too large",
  NotADict: "the result is not a dict or object",
  NotANumber: "a graded value is not a finite int or float",
  NotText: `a graded value is not a string of at most ${LIMITS.textCharacters} characters`,
  NoEntryFunction: "the module has no such function",
} as const;

/** A class outside this list is shown as the nearest of its bases that is in it. */
export const ERROR_TYPES: ReadonlySet<string> = new Set([
  ...Object.keys(FAULTS),
  ...["ArithmeticError", "AssertionError", "AttributeError", "Exception", "FileNotFoundError", "ImportError"],
  ...["IndentationError", "IndexError", "InvalidOperation", "JSONDecodeError", "KeyError", "MemoryError"],
  ...["ModuleNotFoundError", "NameError", "NotImplementedError", "OSError", "OverflowError", "PermissionError"],
  ...["RecursionError", "RuntimeError", "StopIteration", "SyntaxError", "SystemExit", "TypeError"],
  ...["UnboundLocalError", "UnicodeError", "ValueError", "ZeroDivisionError", "Error", "RangeError", "ReferenceError"],
]);

const MAX_LINE = 65_535;
const NEWLINE = 0x0a;

export interface EngineError {
  readonly type: string;
  /** "file:line", in a file that was submitted. */
  readonly place?: string;
}

export interface CaseResult {
  /** In the form that keys have, and only of graded fields. The agent never sees them. */
  readonly values: ReadonlyMap<string, Value>;
  readonly error?: EngineError;
}

const errorReply = z.object({
  error: z.array(z.string()),
  file: z.string().optional().catch(undefined),
  line: z.int().min(1).optional().catch(undefined),
});

export const failed = (type: keyof typeof FAULTS): CaseResult => ({ values: new Map(), error: { type } });

const isValue = (given: unknown): given is Value =>
  typeof given === "string" ? given.length <= LIMITS.textCharacters : Number.isFinite(given);

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function gradedValues(given: Record<string, unknown>, key: Case["key"], keyType: KeyType): CaseResult {
  const values = new Map<string, Value>();
  let error: EngineError | undefined;
  for (const field of Object.keys(key).filter((name) => Object.hasOwn(given, name))) {
    const raw = given[field];
    const value = isValue(raw) ? keyType.read(raw, field) : undefined;
    if (value !== undefined) values.set(field, value);
    else error = { type: typeof key[field] === "string" ? "NotText" : "NotANumber" };
  }
  return { values, error };
}

function countLines(content: Buffer): number {
  let lines = 1;
  for (let at = content.indexOf(NEWLINE); at >= 0 && lines < MAX_LINE; at = content.indexOf(NEWLINE, at + 1)) lines++;
  return content.at(-1) === NEWLINE ? lines - 1 : lines;
}

function parsed(reply: Buffer): unknown {
  try {
    return JSON.parse(reply.toString());
  } catch {
    return undefined;
  }
}

export function replyReader(files: Workspace, keyType: KeyType): (reply: Buffer, key: Case["key"]) => CaseResult {
  const lineCounts = new Map<string, number>();

  function place(file = "", line = Number.POSITIVE_INFINITY): string | undefined {
    const content = files.get(file);
    if (!content?.length) return undefined;
    const lines = lineCounts.get(file) ?? countLines(content);
    lineCounts.set(file, lines);
    return line <= lines ? `${file}:${line}` : undefined;
  }

  return (reply, key) => {
    const message = parsed(reply);
    if (isRecord(message) && isRecord(message.values)) return gradedValues(message.values, key, keyType);
    const report = errorReply.safeParse(message).data;
    if (!report) return failed("Crash");
    const type = report.error.find((name) => ERROR_TYPES.has(name)) ?? "Exception";
    return { values: new Map(), error: { type, place: place(report.file, report.line) } };
  };
}
