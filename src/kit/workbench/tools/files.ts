/** The tools that read and change one file. */
import { z } from "zod";
import type { AgentSandbox, Edit } from "../agent-sandbox.js";
import { LIMITS, megabytes } from "../limits.js";
import { Refusal } from "../refusal.js";
import { defineTool, pathParameter, type ToolResult } from "./tool.js";

const DEFAULT_LINES = 2000;
const MAX_LINE_CHARACTERS = 2000;
const MAX_LINE_NUMBER = 10_000_000;
const MAX_EDITS = 100;
const NUMBER_WIDTH = 6;

const file_path = pathParameter("Absolute, or relative to /workspace");
const fileText = z.string().max(LIMITS.fileBytes);
const editParameters = {
  old_string: fileText.min(1).describe("The exact text to replace"),
  new_string: fileText,
  replace_all: z.boolean().optional().describe("Replace every occurrence. Otherwise there must be exactly one"),
};

/** Names the file in a refusal. */
async function about<T>(path: string, action: Promise<T>): Promise<T> {
  try {
    return await action;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
  }
}

function numbered(line: string, number: number): string {
  const text = line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)} [line truncated]` : line;
  return `${String(number).padStart(NUMBER_WIDTH)}\t${text}`;
}

function excerpt(text: string, first: number, count: number): string {
  if (text === "") return "(empty file)";
  const lines = text.replace(/\n$/, "").split("\n");
  if (first > lines.length) throw new Refusal(`offset ${first} is past the last line, ${lines.length}`);
  const shown: string[] = [];
  let room: number = LIMITS.outputCharacters;
  for (const line of lines.slice(first - 1, first - 1 + count)) {
    const row = numbered(line, first + shown.length);
    room -= row.length + 1;
    if (room < 0) break;
    shown.push(row);
  }
  const last = first + shown.length - 1;
  if (last < lines.length)
    shown.push(`[truncated at line ${last} of ${lines.length}; continue with offset ${last + 1}]`);
  return shown.join("\n");
}

async function applyEdits(sandbox: AgentSandbox, path: string, edits: readonly Edit[]): Promise<ToolResult> {
  const size = edits.reduce((total, { old_string, new_string }) => total + old_string.length + new_string.length, 0);
  if (size > LIMITS.fileBytes) throw new Refusal(`the edits hold more than ${megabytes(LIMITS.fileBytes)}`);
  const replaced = await about(path, sandbox.edit(path, edits));
  return { output: `Made ${replaced} replacement${replaced === 1 ? "" : "s"} in ${path}.` };
}

export const read = defineTool({
  name: "read",
  description: `Returns a text file with line numbers, up to ${LIMITS.outputCharacters} characters at a time.`,
  parameters: {
    file_path,
    offset: z.int().min(0).max(MAX_LINE_NUMBER).optional().describe("The first line to show, counted from 1"),
    limit: z.int().min(1).max(MAX_LINE_NUMBER).optional().describe(`How many lines. Default ${DEFAULT_LINES}`),
  },
  async run({ file_path: path, offset = 1, limit = DEFAULT_LINES }, sandbox: AgentSandbox) {
    const content = await about(path, sandbox.read(path));
    if (content.includes(0)) throw new Refusal(`${path}: not a text file; use bash`);
    return { output: excerpt(content.toString(), Math.max(offset, 1), limit) };
  },
});

export const write = defineTool({
  name: "write",
  description: "Creates or replaces a file, and any folders that it needs.",
  parameters: { file_path, content: fileText },
  async run({ file_path: path, content }, sandbox: AgentSandbox) {
    const bytes = Buffer.from(content);
    await about(path, sandbox.write(path, bytes));
    return { output: `Wrote ${bytes.length} bytes to ${path}.` };
  },
});

export const edit = defineTool({
  name: "edit",
  description: "Replaces text in a file.",
  parameters: { file_path, ...editParameters },
  run: ({ file_path: path, ...change }, sandbox: AgentSandbox) => applyEdits(sandbox, path, [change]),
});

export const multiEdit = defineTool({
  name: "multi_edit",
  description: "Makes several edits to one file, in order. If one fails, none is made.",
  parameters: { file_path, edits: z.array(z.strictObject(editParameters)).min(1).max(MAX_EDITS) },
  run: ({ file_path: path, edits }, sandbox: AgentSandbox) => applyEdits(sandbox, path, edits),
});
