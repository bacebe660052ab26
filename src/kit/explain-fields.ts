import type { Grade } from "../core/environment.js";
import type { Explanation, FieldComparison } from "../core/explanation.js";
import { fieldPath } from "../core/input.js";

/** Each plain value inside a JSON value, by its path. */
function* leavesOf(value: unknown, path: readonly (string | number)[] = []): Generator<[string, string]> {
  if (value === undefined) return;
  if (typeof value !== "object" || value === null) {
    yield [fieldPath(path) || "answer", String(value)];
    return;
  }
  const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [name, inner] of entries) yield* leavesOf(inner, [...path, name]);
}

/** One row for each value of the key, then for each that only the answer has. */
export function compareFields(answer: unknown, key: unknown): FieldComparison[] {
  const given = new Map(leavesOf(answer));
  const right = new Map(leavesOf(key));
  const paths = new Set([...right.keys(), ...given.keys()]);
  return Array.from(paths, (path) => ({ path, answer: given.get(path) ?? null, key: right.get(path) ?? null }));
}

/** All that can be said without knowing the domain. */
export function explainByFields({ answer, grade }: { answer?: unknown; grade: Grade }, key: unknown): Explanation {
  const fields = compareFields(answer, key);
  const wrong = grade.exact || grade.parse_failed ? undefined : fields.find((field) => field.answer !== field.key);
  return {
    summary: grade.reason ?? "correct",
    rules: [],
    mistakes: [],
    fields,
    ...(wrong && { first_wrong_field: wrong.path }),
  };
}
