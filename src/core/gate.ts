import type { Gate } from "./environment.js";

const FAILURES_SHOWN = 3;

/** Passes if no case has a problem. With no cases it fails, since it would prove nothing. */
export function everyCase<Case>(
  name: string,
  noun: string,
  cases: Iterable<Case>,
  problemWith: (item: Case) => string | false | undefined,
): Gate {
  const problems: string[] = [];
  let count = 0;
  for (const item of cases) {
    count++;
    const problem = problemWith(item);
    if (problem) problems.push(problem);
  }
  const shown = problems.length > 0 ? `; ${problems.slice(0, FAILURES_SHOWN).join("; ")}` : "";
  return {
    name,
    passed: count > 0 && problems.length === 0,
    detail: `${count - problems.length} of ${count} ${noun}${shown}`,
  };
}
