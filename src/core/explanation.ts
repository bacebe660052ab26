/** What an environment can say about one rollout, in terms that reports and the viewer show without knowing the domain. */
export interface Explanation {
  /** One line, such as "used the UTC date, R2", "unexplained" or "correct". */
  readonly summary: string;
  /** The rules or lines that the task puts to the test. */
  readonly rules: readonly string[];
  /** Only what reproduces the model's result or is provably a root cause; never a guess. */
  readonly mistakes: readonly Mistake[];
  readonly first_wrong_field?: string;
  /** The answer beside the key, one row for each value. */
  readonly fields?: readonly FieldComparison[];
  readonly worked_solution?: string;
  readonly timeline?: Timeline;
  /** Each graded run of an agent's work, in order. */
  readonly steps?: readonly GradedStep[];
  /** The last of `steps`, on the cases that gave no feedback. */
  readonly sealed?: { readonly score: number; readonly gap: number };
  /** Each thing that the task hid, and how far the work uncovered it. */
  readonly findings?: readonly Finding[];
}

export interface Finding {
  /** What reports sum by. */
  readonly kind: string;
  readonly description: string;
  readonly status: "found" | "half_found" | "missed";
  /** On the cases where nothing else bears on the result. */
  readonly evidence: Tally;
  readonly example?: FieldComparison;
}

export interface Mistake {
  readonly name: string;
  readonly description: string;
  /** A rule ("R2") or a graded line ("1040.16"). */
  readonly rule: string;
  /** Where it happened, such as a chapter. */
  readonly group?: string;
  readonly count: number;
  /** Set when several accounts fit equally well: mistakes with the same number form one account. */
  readonly alternative?: number;
}

export interface FieldComparison {
  readonly path: string;
  readonly answer: string | null;
  readonly key: string | null;
}

/** Dates are YYYY-MM-DD; ends are exclusive. */
export interface Timeline {
  readonly periods: readonly { readonly start: string; readonly end: string }[];
  readonly events: readonly { readonly date: string; readonly label: string; readonly kind: string }[];
}

export interface Tally {
  readonly correct: number;
  readonly total: number;
}

export interface GradedStep extends Tally {
  readonly gained: number;
  readonly regressed: number;
  readonly groups: Readonly<Record<string, Tally>>;
  /** The episode's reward after this run, which counts from any baseline. Where absent, the share right. */
  readonly score?: number;
  readonly dense?: number;
}
