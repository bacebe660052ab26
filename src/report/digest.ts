/** Statistics work on digests: rollouts without their text. They also run in a browser, so use nothing of Node. */
import type { Explanation, Finding } from "../core/explanation.js";
import type { Course, Rollout, RunManifest } from "../runs/format.js";
import { type Milestone, milestonesOf } from "./effort.js";

/** The part of an explanation that holds no key. */
export interface Diagnosis
  extends Pick<Explanation, "summary" | "rules" | "mistakes" | "first_wrong_field" | "steps" | "sealed"> {
  readonly findings?: readonly Pick<Finding, "kind" | "status">[];
  /** The cheap policy that the run looks like here, which is why it names no mistake. */
  readonly lookalike?: string;
}

/** How a cheap policy fared on a rollout's task. */
export interface CheapResult {
  readonly reward: number;
  readonly dense: number;
  readonly exact: boolean;
  /** The rollout passed the same checks, for the same score. */
  readonly alike: boolean;
}

export interface Digest
  extends Pick<Rollout, "id" | "repeat" | "grade" | "truncation" | "labels" | "tokens" | "error" | keyof Course> {
  /** Absent for an unscored rollout, and until the environment has explained it. */
  diagnosis?: Diagnosis;
  /** How each cheap policy fared on this task. Only a sample has it, with one rollout for each task. */
  cheap?: Readonly<Record<string, CheapResult>>;
  readonly milestones?: readonly Milestone[];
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
  const milestones = milestonesOf(rollout.transcript);
  const digest = { id, repeat, grade, truncation, labels, tokens, error, end_reason, retries, notices };
  return milestones.length > 0 ? { ...digest, milestones } : digest;
}

export function diagnosisOf(explanation: Explanation): Diagnosis {
  const { summary, rules, mistakes, first_wrong_field, steps, sealed } = explanation;
  const findings = explanation.findings?.map(({ kind, status }) => ({ kind, status }));
  return { summary, rules, mistakes, first_wrong_field, steps, sealed, findings };
}

export function isHidden(manifest: RunManifest, { labels }: Pick<Digest, "labels">): boolean {
  return manifest.tasks?.selection.split === "hidden" || labels.split === "hidden";
}
