/** What the page asks, and what it is told. The server and a self-contained report answer alike. */
import type { Explanation } from "../core/explanation.js";
import type { Analysis } from "../report/analysis.js";
import type { Comparison } from "../report/compare.js";
import type { Digest } from "../report/digest.js";
import type { Glossary } from "../report/glossary.js";
import type { Regrade } from "../report/regrade.js";
import type { Rollout, RunManifest } from "../runs/format.js";
import type { Summary } from "../runs/summary.js";

export const PAGE_SIZE = 50;
/** Between the names of the runs on a curve. */
export const RUN_SEPARATOR = "|";

/** A query string's values: `run`, and for rollouts the filters of filters.ts. */
export type Params = Readonly<Record<string, string | undefined>>;

export interface RunStatus {
  readonly name: string;
  readonly manifest: RunManifest;
  readonly glossary: Glossary;
  /** Something is writing to it. */
  readonly live: boolean;
  /** The log is not yet read to its end. */
  readonly loading: boolean;
  /** Rollouts whose diagnosis is still to come. */
  readonly undiagnosed: number;
  readonly warnings: readonly string[];
  readonly regrade: Regrade | null;
}

export interface RolloutText extends Pick<Rollout, "transcript" | "completion" | "duration_ms" | "workspace"> {
  readonly explanation: Explanation | null;
  /** Why there is no explanation. */
  readonly problem?: string;
}

export type RolloutName = Pick<Rollout, "id" | "repeat">;

export interface Paged {
  readonly matching: number;
  /** From 1. */
  readonly page: number;
}

/** Mean rewards on one task. */
export interface Disagreement extends Pick<Rollout, "id" | "labels"> {
  readonly baseline: number;
  readonly run: number;
}

export interface Answers {
  readonly runs: {
    readonly runs: readonly { readonly status: RunStatus; readonly summary: Summary }[];
    readonly warnings: readonly string[];
  };
  readonly overview: { readonly status: RunStatus; readonly analysis: Analysis };
  readonly rollouts: Paged &
    Answers["overview"] & {
      readonly rows: readonly Digest[];
      /** The values that each filter can take. */
      readonly choices: Readonly<Record<string, readonly string[]>>;
    };
  readonly rollout: {
    readonly status: RunStatus;
    readonly digest: Digest;
    /** Or why it is not there. */
    readonly text: RolloutText | string;
    /** Among those that match the filters; from 1, and 0 if this one does not. */
    readonly position: number;
    readonly matching: number;
    readonly previous?: RolloutName;
    readonly next?: RolloutName;
  };
  readonly compare: {
    readonly statuses: readonly RunStatus[];
    readonly comparison: Comparison;
    /** Those that differ most come first. */
    readonly disagreements: Paged & { readonly rows: readonly Disagreement[] };
    readonly analyses: readonly Analysis[];
  };
  /** One task, as each of two runs answered it. */
  readonly pair: {
    readonly sides: readonly (Pick<Answers["rollout"], "status" | "digest" | "text"> & { readonly repeats: number })[];
  };
  readonly curve: { readonly points: readonly Answers["overview"][] };
}

export type Question = keyof Answers;

export interface ViewedRun {
  readonly status: RunStatus;
  /** Changes whenever `digests` or one of them does. */
  readonly revision: number;
  readonly digests: readonly Digest[];
  /** Diagnosis is costly, so a run starts on it only when a page needs it. */
  diagnose(): void;
  textOf(digest: Digest): Promise<RolloutText | string>;
}

export interface Library {
  readonly runs: readonly ViewedRun[];
  readonly warnings: readonly string[];
}
