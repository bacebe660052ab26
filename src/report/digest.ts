/** Statistics work on digests: rollouts without their text. They also run in a browser, so use nothing of Node. */
import type { Explanation } from "../core/explanation.js";
import type { Course, Rollout, RunManifest } from "../runs/format.js";

/** The part of an explanation that holds no key. */
export type Diagnosis = Pick<Explanation, "summary" | "rules" | "mistakes" | "first_wrong_field" | "steps" | "sealed">;

export interface Digest
  extends Pick<Rollout, "id" | "repeat" | "grade" | "truncation" | "labels" | "tokens" | "error" | keyof Course> {
  /** Absent for an unscored rollout, and until the environment has explained it. */
  diagnosis?: Diagnosis;
}

export const VERDICTS = ["exact", "wrong", "unreadable", "truncated", "unscored"] as const;
export type Verdict = (typeof VERDICTS)[number];

export function verdictOf({ grade, truncation }: Pick<Digest, "grade" | "truncation">): Verdict {
  if (!grade) return "unscored";
  if (grade.exact) return "exact";
  if (truncation) return "truncated";
  return grade.parse_failed ? "unreadable" : "wrong";
}

export function digestOf(rollout: Rollout): Digest {
  const { id, repeat, grade, truncation, labels, tokens, error, end_reason, retries, notices } = rollout;
  return { id, repeat, grade, truncation, labels, tokens, error, end_reason, retries, notices };
}

export function diagnosisOf({ summary, rules, mistakes, first_wrong_field, steps, sealed }: Explanation): Diagnosis {
  return { summary, rules, mistakes, first_wrong_field, steps, sealed };
}

export function isHidden(manifest: RunManifest, { labels }: Pick<Digest, "labels">): boolean {
  return manifest.tasks?.selection.split === "hidden" || labels.split === "hidden";
}
