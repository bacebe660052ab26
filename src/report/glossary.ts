/** Short names for the values of labels, and for rules: `glossary.family.A`, `glossary.rule.R2`. */
export type Glossary = Readonly<Record<string, Readonly<Record<string, string>>>>;

export const glossaryOf = (environment: { readonly name: string; readonly glossary?: Glossary }): Glossary =>
  environment.glossary ?? {};

export function meaningOf(glossary: Glossary, kind: string, value: string | number): string | undefined {
  // Labels come from a file, and may spell a name that every object inherits.
  const terms = Object.hasOwn(glossary, kind) ? glossary[kind] : undefined;
  return terms && Object.hasOwn(terms, value) ? terms[value] : undefined;
}

/** "F history", or just "F" where it has no name. */
export const withMeaning = (glossary: Glossary, kind: string, value: string | number): string =>
  [value, meaningOf(glossary, kind, value) ?? []].flat().join(" ");
