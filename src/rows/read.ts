import { createReadStream } from "node:fs";
import { InputError, messageOf } from "../core/errors.js";
import { type JsonPath, JsonText, parseJson } from "./json-text.js";
import { type Line, MAX_TEXT_BYTES, MAX_TEXT_MIB, splitLines } from "./lines.js";

/** One value of a user's file. */
export interface SourceRow {
  readonly value?: unknown;
  /** Why there is no value. */
  readonly problem?: string;
  /** Puts the file and line before a message. One that starts with a field's path gets that field's line. */
  locate(message: string): string;
}

const OPENS_ARRAY = /^\s*\[\s*([{\]]|$)/;
const OPENS_OBJECT = /^\s*\{/;
const LONE_BRACKET = /^\s*[{[]\s*$/;

const isBlank = (line: Line): boolean => !line.problem && line.text.trim() === "";

function fieldNamedIn(message: string): JsonPath {
  const parts = /^[\w.[\]]+(?=: )/.exec(message)?.[0].match(/\w+/g) ?? [];
  return parts.map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

function lineRow(name: string, { number, text, problem }: Line): SourceRow {
  const locate = (message: string) => `${name}, line ${number}: ${message}`;
  const value = parseJson(text);
  if (value !== undefined) return { value, locate };
  return { problem: problem ?? new JsonText(text).syntaxError().message, locate };
}

/** A value that spans lines, or an array, whose items are the rows. */
async function* documentRows(name: string, lines: AsyncIterable<Line>): AsyncGenerator<SourceRow> {
  const at = (line: number, message: string) => `${name}, line ${line + 1}: ${message}`;
  const texts: string[] = [];
  let size = 0;
  for await (const line of lines) {
    if (line.problem) throw new InputError(at(line.number - 1, line.problem));
    size += line.text.length + 1;
    if (size > MAX_TEXT_BYTES) throw new InputError(`${name} is over ${MAX_TEXT_MIB} MiB: write it as JSON Lines`);
    texts[line.number - 1] = line.text;
  }
  const text = texts.join("\n");
  const parsed = parseJson(text);
  const places = new JsonText(text);
  if (parsed === undefined) {
    const { line, message } = places.syntaxError();
    throw new InputError(at(line, message));
  }
  function row(value: unknown, path: JsonPath): SourceRow {
    const repeated = places.repeatedKey(path);
    if (repeated) return { problem: repeated.message, locate: (message) => at(repeated.line, message) };
    return { value, locate: (message) => at(places.lineOf([...path, ...fieldNamedIn(message)]), message) };
  }
  yield* Array.isArray(parsed) ? parsed.map((item, index) => row(item, [index])) : [row(parsed, [])];
}

async function* filledLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  for await (const line of splitLines(chunks)) if (!isBlank(line)) yield line;
}

async function* concat<T>(head: readonly T[], rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield* head;
  yield* rest;
}

/** Whether a first line that is no value by itself is part of a document, and not just a broken row. */
function startsDocument(first: Line, second: Line): boolean {
  // A comment or title above a document would otherwise turn each of its lines into an error.
  return OPENS_OBJECT.test(first.text) ? !second.text.startsWith("{") : LONE_BRACKET.test(second.text);
}

/** Reads JSON Lines as a stream, or one JSON object or array in any layout. A bad line is a row with a `problem`. */
export async function* parseRows(name: string, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<SourceRow> {
  const lines = filledLines(chunks);
  const first: Line | undefined = (await lines.next()).value;
  if (!first) return;
  const head = [first];
  let isDocument = OPENS_ARRAY.test(first.text);
  if (!isDocument && parseJson(first.text) === undefined) {
    const second: Line | undefined = (await lines.next()).value;
    if (second) head.push(second);
    isDocument = second !== undefined && startsDocument(first, second);
  }
  if (isDocument) yield* documentRows(name, concat(head, lines));
  else for await (const line of concat(head, lines)) yield lineRow(name, line);
}

async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

/** The rows of a file, or of standard input for "-". A file with none is an `InputError`. */
export async function* readRows(path: string): AsyncGenerator<SourceRow> {
  const name = path === "-" ? "standard input" : path;
  let isEmpty = true;
  for await (const row of parseRows(name, fileChunks(path))) {
    isEmpty = false;
    yield row;
  }
  if (isEmpty) throw new InputError(`${name} holds no rows`);
}
