/** Python source as a tree of statements: enough to edit formatted code of our own, and no general parser. */
export interface Statement {
  /** The blank lines, comments and decorators above it. */
  readonly lead: string;
  /** One logical line, with its indentation. Of a compound statement, the heading. */
  readonly code: string;
  readonly body: readonly Statement[];
}

const STRING_OR_COMMENT = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;

/** The same length, with nothing inside strings and comments that could be taken for code. */
export const masked = (code: string): string =>
  code.replace(STRING_OR_COMMENT, (text) => (text.startsWith("#") ? " " : '"').repeat(text.length));

export const indentOf = (code: string): string => code.slice(0, code.length - code.trimStart().length);

/** From `start`, the first place outside any further brackets that holds one of `stops`, or closes a bracket. */
export function scan(mask: string, start: number, stops = ""): number {
  let depth = 0;
  for (let at = start; at < mask.length; at++) {
    const character = mask.charAt(at);
    if (depth === 0 && stops.includes(character)) return at;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && depth-- === 0) return at;
  }
  return mask.length;
}

export function parse(source: string): Statement[] {
  const mask = masked(source);
  const module: Statement[] = [];
  const open = [{ indent: -1, body: module }];
  let lead = "";
  for (let start = 0, end = 0; start < source.length; start = end) {
    end = scan(mask, start, "\n") + 1;
    const code = source.slice(start, end);
    if (/^\s*(@|$)/.test(mask.slice(start, end))) {
      lead += code;
      continue;
    }
    const indent = indentOf(code).length;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const body: Statement[] = [];
    open.at(-1)?.body.push({ lead, code, body });
    open.push({ indent, body });
    lead = "";
  }
  return module;
}

export const print = (block: readonly Statement[]): string =>
  block.map(({ lead, code, body }) => lead + code + print(body).replace(/^\n+/, "")).join("");

export const flattened = (block: readonly Statement[]): Statement[] =>
  block.flatMap((statement) => [statement, ...flattened(statement.body)]);

const BRANCH_OR_LOOP = /^\s*(if|elif|else|for)\b(?!.*:=)/s;

/** `parents` runs from the outermost inwards. Giving nothing removes the statement. */
export type Change = (statement: Statement, parents: readonly Statement[]) => Statement | undefined;

/** Gives `block` itself if nothing changed. A branch or loop that is left empty goes too. */
export function rewrite(block: readonly Statement[], change: Change, parents: readonly Statement[] = []) {
  const result = block.flatMap((original, place): Statement | [] => {
    const statement = change(original, parents);
    if (!statement || original.body.length === 0) return statement ?? [];
    const body: readonly Statement[] = rewrite(statement.body, change, [...parents, statement]);
    const hasElse = /^\s*(elif|else)\b/.test(block[place + 1]?.code ?? "");
    if (body.every(({ code }) => code.trim() === "pass") && BRANCH_OR_LOOP.test(statement.code) && !hasElse) return [];
    if (body.length > 0) return body === statement.body ? statement : { ...statement, body };
    return { ...statement, body: parse(`${indentOf(statement.code)}    pass\n`) };
  });
  return result.length === block.length && result.every((each, place) => each === block[place]) ? block : result;
}

export const withCode = (statement: Statement, code: string): Statement =>
  code === statement.code ? statement : { ...statement, code };

/** Names, and attributes with their dot. A formatted string, or one that is a single word, may refer to either. */
export function wordsIn(code: string): string[] {
  const live = code.replace(STRING_OR_COMMENT, (text, at: number) => {
    if (code[at - 1] === "f" && !text.startsWith("#")) return text;
    return /^"\w+"$/.test(text) ? ` .${text.slice(1, -1)} ` : " ";
  });
  return live.match(/\.?[A-Za-z_]\w*/g) ?? [];
}
