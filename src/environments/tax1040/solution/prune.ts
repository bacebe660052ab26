/** Removes the Python that nothing uses. */
import { type Change, flattened, type Statement, wordsIn } from "./python.js";

const DEFINITION = /^\s*(?:def|class) (\w+)/;
const ASSIGNMENT = /^\s*((?:self\.)?\w+(?:(?:, | = )\w+)*)(?:: [^=\n]+)? [-+*]?= /;

export const enclosingFunction = (parents: readonly Statement[]): Statement | undefined =>
  parents.find(({ code }) => /^\s*def /.test(code));

/** The names that a statement defines or assigns, with an attribute of `self` as ".name". */
export function targetsOf({ code, body }: Statement): string[] {
  const targets = (body.length > 0 ? DEFINITION : ASSIGNMENT).exec(code)?.[1];
  return targets?.replace(/^self\./, ".").split(/, | = /) ?? [];
}

const reads = new WeakMap<Statement, readonly string[]>();

/** The words of a statement's own line, apart from those that it defines. */
export function readBy(statement: Statement): readonly string[] {
  const { lead, code, body } = statement;
  const words =
    reads.get(statement) ?? wordsIn(lead + code.replace(body.length > 0 ? DEFINITION : ASSIGNMENT, skipTargets));
  reads.set(statement, words);
  return words;
}

const skipTargets = (heading: string, targets: string): string => heading.replace(targets, "");

export const wordsReadIn = (block: readonly Statement[]): Set<string> => new Set(flattened(block).flatMap(readBy));

/** `used` is every word that the program reads. Fields and members of classes stay, since they need not be named. */
export function withoutUnused(used: ReadonlySet<string>): Change {
  const locals = new Map<Statement, ReadonlySet<string>>();

  function isUsed(target: string, statement: Statement, parents: readonly Statement[]): boolean {
    if (parents.length === 0 || target.startsWith(".")) return used.has(target);
    const owner = enclosingFunction(parents);
    if (!owner) return statement.body.length === 0 || target.startsWith("__") || used.has(`.${target}`);
    const read = locals.get(owner) ?? wordsReadIn([owner]);
    locals.set(owner, read);
    return read.has(target);
  }

  return (statement, parents) => {
    const targets = targetsOf(statement);
    const isNeeded = targets.length === 0 || targets.some((target) => isUsed(target, statement, parents));
    return isNeeded ? statement : undefined;
  };
}
