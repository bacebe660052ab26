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

  constructor(text: string) {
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

  syntaxError(): { line: number; message: string } {
    const [first] = this.#errors;
    if (!first) return { line: 0, message: "not valid JSON" };
    const { line, column } = this.#position(first.offset);
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase()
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
