import type { GradedStep, Tally } from "../core/explanation.js";

/** `Outcome.details` of a workbench episode. It is stored in run logs, and is for the operator only. */
export type EpisodeDetails = {
  readonly format: 1;
  /** One for each full run, in order. */
  readonly steps: readonly GradedStep[];
  /** Runs on a subset of the cases, which move no reward. */
  readonly trials: number;
  /** Held-out cases with every atom right in the last full run. */
  readonly whole: Tally;
  /** The wrong atoms of the last full run, by case id and field: the engine's rounded value, or null for none. */
  readonly wrong: Readonly<Record<string, Readonly<Record<string, number | null>>>>;
  /** The engine of the last full run on the sealed cases. `gap` is the held-out share less the sealed share. */
  readonly sealed?: { readonly score: number; readonly gap: number; readonly whole: Tally };
};
