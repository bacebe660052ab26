import { naturalOrder } from "../report/collections.js";
import { type Digest, VERDICTS, verdictOf } from "../report/digest.js";
import { firstWrongField, isUnexplained } from "../report/mistakes.js";
import type { Params } from "./api.js";

/** A value of `mistake`. */
export const UNEXPLAINED = "unexplained";
/** A value of `verdict`: scored, and not exact. */
export const FAILED = "failed";

type Facet = (digest: Digest) => readonly string[];

/** A reply can be both cut off and unreadable, and the summary counts it under each. */
function verdictsOf(digest: Digest): string[] {
  const verdicts: string[] = [verdictOf(digest)];
  if (digest.grade?.exact === false) verdicts.push(FAILED);
  if (digest.grade?.parse_failed) verdicts.push("unreadable");
  if (digest.grade && digest.truncation) verdicts.push("truncated");
  return verdicts;
}

const FACETS: Readonly<Record<string, Facet>> = {
  verdict: verdictsOf,
  mistake: (digest) =>
    isUnexplained(digest) ? [UNEXPLAINED] : (digest.diagnosis?.mistakes ?? []).map(({ name }) => name),
  rule: ({ diagnosis }) => (diagnosis?.mistakes ?? []).map(({ rule }) => rule),
  field: ({ diagnosis }) => [firstWrongField(diagnosis) ?? []].flat(),
};

const reward = ({ grade }: Digest): number => grade?.reward ?? -1;

export const ORDERS = new Map<string, (a: Digest, b: Digest) => number>([
  ["lowest reward", (a, b) => reward(a) - reward(b)],
  ["highest reward", (a, b) => reward(b) - reward(a)],
  ["most tokens", (a, b) => b.tokens.output - a.tokens.output],
]);

/** Each of the rollouts' labels is a filter too. */
function facetsOf(digests: readonly Digest[]): [string, Facet][] {
  const names = new Set<string>();
  for (const { labels } of digests) for (const name in labels) names.add(name);
  const byLabel = Array.from(names, (name): [string, Facet] => [
    name,
    ({ labels }) => (name in labels ? [String(labels[name])] : []),
  ]);
  return [...byLabel, ...Object.entries(FACETS)];
}

export function filterChoices(digests: readonly Digest[]): Record<string, string[]> {
  const choices = facetsOf(digests).map(([name, facet]) => {
    const values = new Set<string>();
    for (const digest of digests) for (const value of facet(digest)) values.add(value);
    const inOrder = name === "verdict" ? [FAILED, ...VERDICTS] : [...values].sort(naturalOrder);
    return [name, inOrder.filter((value) => values.has(value))];
  });
  return Object.fromEntries(choices);
}

function mentions({ id, diagnosis, grade, error }: Digest, words: string): boolean {
  return [id, diagnosis?.summary, grade?.reason, error].some((text) => text?.toLowerCase().includes(words));
}

/** In the log's order, unless `sort` names another. */
export function filterDigests(digests: readonly Digest[], params: Params): Digest[] {
  const active = facetsOf(digests).filter(([name]) => params[name]);
  const words = params.search?.trim().toLowerCase();
  // A whole id means that task, and not those whose ids start with it.
  const isId = digests.some(({ id }) => id.toLowerCase() === words);
  const isFound = (digest: Digest) => !words || (isId ? digest.id.toLowerCase() === words : mentions(digest, words));
  const matching = digests.filter(
    (digest) => active.every(([name, facet]) => facet(digest).includes(params[name] ?? "")) && isFound(digest),
  );
  const order = ORDERS.get(params.sort ?? "");
  return order ? matching.sort(order) : matching;
}
