import type { Finding } from "../core/explanation.js";
import { groupBy, naturalOrder } from "./collections.js";
import type { Digest } from "./digest.js";

export interface FindingCount extends Readonly<Record<Finding["status"], number>> {
  readonly kind: string;
}

/** Of the things that the tasks hid, how many of each kind were uncovered. Most often missed first. */
export function countFindings(digests: readonly Digest[]): FindingCount[] {
  const findings = digests.flatMap(({ diagnosis }) => diagnosis?.findings ?? []);
  const counts = Array.from(
    groupBy(findings, ({ kind }) => kind),
    ([kind, group]) => {
      const times = (status: Finding["status"]) => group.filter((finding) => finding.status === status).length;
      return { kind, found: times("found"), half_found: times("half_found"), missed: times("missed") };
    },
  );
  return counts.sort((a, b) => b.missed - a.missed || b.half_found - a.half_found || naturalOrder(a.kind, b.kind));
}
