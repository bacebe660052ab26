export const sumOf = <T>(items: readonly T[], term: (item: T) => number): number =>
  items.reduce((sum, item) => sum + term(item), 0);

export const meanOf = <T>(items: readonly T[], term: (item: T) => number): number => sumOf(items, term) / items.length;

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** R2 before R10, in every locale. */
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
