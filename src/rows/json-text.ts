import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export type JsonPath = readonly (string | number)[];

/** Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Finds places in JSON text, for messages. `JSON.parse` does the reading, but keeps no positions. */
export class JsonText {
  readonly #errors: ParseError[] = [];
  readonly #root: Node | undefined;
  readonly #lineStarts: readonly number[];

  constructor(private readonly text: string) {
    this.#lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    try {
      this.#root = parseTree(text, this.#errors, { disallowComments: true });
    } catch (error) {
      // Nesting deep enough to overflow the parser's stack only costs the message its position.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** Lines count from 0. A missing field is placed at the nearest object that should hold it. */
  lineOf(path: JsonPath): number {
    const node = this.#root && findNodeAtLocation(this.#root, [...path]);
    if (node) return this.#position(node.offset).line;
    return path.length > 0 ? this.lineOf(path.slice(0, -1)) : 0;
  }

  /** `JSON.parse` keeps the last of two equal keys and says nothing, though the writer may have meant the first. */
  repeatedKey(path: JsonPath): { line: number; message: string } | undefined {
    const nodes = [(this.#root && findNodeAtLocation(this.#root, [...path])) ?? []].flat();
    for (const { type, children = [] } of nodes) {
      const seen = new Set<string>();
      for (const child of children) {
        const key = type === "object" ? child.children?.[0]?.value : undefined;
        if (seen.has(key)) return { line: this.#position(child.offset).line, message: `"${key}" is given twice` };
        if (key !== undefined) seen.add(key);
        nodes.push(child);
      }
    }
    return undefined;
  }

  syntaxError(): { line: number; message: string } {
    const [first] = this.#errors;
    if (!first) return { line: 0, message: "not valid JSON" };
    const { line, column } = this.#position(first.offset);
    const closesAfterComma =
      /[\]}]/.test(this.text.charAt(first.offset)) && this.text.slice(0, first.offset).trimEnd().endsWith(",");
    if (closesAfterComma) return { line, message: `not valid JSON at column ${column}: remove the comma before it` };
    if (this.text.startsWith("```", first.offset)) return { line, message: "not valid JSON: remove the code fence" };
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase()
      .replace("invalid comment token", "JSON has no comments")
      .replace("end of file expected", "more follows the first value; write one object a line");
    return { line, message: `not valid JSON at column ${column}: ${cause}` };
  }

  #position(offset: number): { line: number; column: number } {
    let [line, after] = [0, this.#lineStarts.length];
    while (after - line > 1) {
      const middle = (line + after) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) line = middle;
      else after = middle;
    }
    return { line, column: offset - (this.#lineStarts[line] ?? 0) + 1 };
  }
}
