import type { Environment } from "../core/environment.js";

export type Glossary = NonNullable<Environment["glossary"]>;

export function meaningOf(glossary: Glossary, kind: string, value: string | number): string | undefined {
  // Labels come from a file, and may spell a name that every object inherits.
  const terms = Object.hasOwn(glossary, kind) ? glossary[kind] : undefined;
  return terms && Object.hasOwn(terms, value) ? terms[value] : undefined;
}

/** "F history", or just "F" where it has no name. */
export const withMeaning = (glossary: Glossary, kind: string, value: string | number): string =>
  [value, meaningOf(glossary, kind, value) ?? []].flat().join(" ");
