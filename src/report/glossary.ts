/** An environment's own words, which travel with a report so that the page needs no environment. */
import { declarationsOf } from "../core/declarations.js";
import type { Environment } from "../core/environment.js";
import type { Summary } from "../runs/summary.js";

export type Glossary = NonNullable<Environment["glossary"]>;

const USUAL_NOUNS = { case: "case", group: "group", field: "field", whole: "case" };

export function glossaryOf(environment: Environment | undefined): Glossary {
  if (!environment) return {};
  const titles = Object.entries(declarationsOf(environment).axes).map(([label, { title }]) => [label, title]);
  return { ...environment.glossary, ...(titles.length > 0 && { axis: Object.fromEntries(titles) }) };
}

export function meaningOf(glossary: Glossary, kind: string, value: string | number): string | undefined {
  // Labels come from a file, and may spell a name that every object inherits.
  const terms = Object.hasOwn(glossary, kind) ? glossary[kind] : undefined;
  return terms && Object.hasOwn(terms, value) ? terms[value] : undefined;
}

/** "F history", or just "F" where it has no name. */
export const withMeaning = (glossary: Glossary, kind: string, value: string | number): string =>
  [value, meaningOf(glossary, kind, value) ?? []].flat().join(" ");

/** What an engine's cases, their groups and their fields are called. */
export const nounsOf = (glossary: Glossary): typeof USUAL_NOUNS => ({ ...USUAL_NOUNS, ...glossary.noun });

export const axisTitle = (glossary: Glossary, label: string): string => meaningOf(glossary, "axis", label) ?? label;

/** The labels to break scores down by: those declared, or else all but the split. */
export function axesAmong(glossary: Glossary, labels: readonly string[]): string[] {
  const declared = Object.keys(glossary.axis ?? {});
  if (declared.length > 0) return declared.filter((axis) => labels.includes(axis));
  return labels.filter((label) => label !== "split");
}

/** The axes, then the split, wherever a run has more than one value. */
export function breakdownsOf<T>(glossary: Glossary, by: Readonly<Record<string, Readonly<Record<string, T>>>>) {
  const labels = new Set([...axesAmong(glossary, Object.keys(by)), "split"]);
  const breakdowns = Array.from(labels, (label) => [label, by[label] ?? {}] as const);
  return breakdowns.filter(([, groups]) => Object.keys(groups).length > 1);
}

/** A metric whose name ends in `_rate` is a headline figure. */
export function headlineRates(
  { metrics }: Pick<Summary, "metrics">,
  glossary: Glossary,
): [title: string, rate: number][] {
  const titleOf = (name: string) =>
    name === "whole_rate" ? `whole ${nounsOf(glossary).whole}s` : name.replaceAll("_", " ");
  const rates = Object.entries(metrics).filter(([name]) => name.endsWith("_rate"));
  return rates.map(([name, rate]) => [titleOf(name), rate]);
}
