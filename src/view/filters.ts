import { naturalOrder } from "../report/collections.js";
import { type Digest, VERDICTS, verdictOf } from "../report/digest.js";
import { firstWrongField, isUnexplained } from "../report/mistakes.js";
import type { Params } from "./api.js";

/** A value of `mistake`. */
export const UNEXPLAINED = "unexplained";
/** A value of `verdict`: scored, and not exact. */
export const FAILED = "failed";

type Facet = (digest: Digest) => readonly string[];

const FACETS: Readonly<Record<string, Facet>> = {
  verdict: (digest) => (digest.grade?.exact === false ? [FAILED, verdictOf(digest)] : [verdictOf(digest)]),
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
  const matching = digests.filter(
    (digest) =>
      active.every(([name, facet]) => facet(digest).includes(params[name] ?? "")) &&
      (!words || mentions(digest, words)),
  );
  const order = ORDERS.get(params.sort ?? "");
  return order ? matching.sort(order) : matching;
}
