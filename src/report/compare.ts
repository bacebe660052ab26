import { InputError } from "../core/errors.js";
import type { RunManifest } from "../runs/format.js";
import { isPartial } from "../runs/statistics.js";
import { groupBy, meanOf, naturalOrder } from "./collections.js";
import type { Digest } from "./digest.js";
import { summariseEpisodes } from "./episodes.js";
import { type TaskResult, taskResults } from "./repeats.js";
import { type Difference, pairedDifference, signTest } from "./statistics.js";

export interface NamedRun {
  readonly name: string;
  readonly manifest: RunManifest;
}

export interface TaskPair {
  readonly baseline: TaskResult;
  readonly run: TaskResult;
}

/** Each task weighs the same, however many rollouts it has. `difference` is the run less the baseline. */
export interface PairedMeasure {
  readonly baseline: number;
  readonly run: number;
  readonly difference: Difference["mean"];
  readonly interval: Difference["interval"];
}

export interface PairedScores {
  readonly tasks: number;
  readonly exact_rate: PairedMeasure;
  readonly mean_reward: PairedMeasure;
  readonly mean_dense?: PairedMeasure;
}

/** Shares of atoms right, over the episodes that were graded. */
export interface PairedChapter extends Omit<PairedMeasure, "interval"> {
  readonly chapter: string;
}

export interface Comparison extends PairedScores {
  readonly baseline: string;
  readonly run: string;
  /** Tasks on which the run is exact more often than the baseline, and less often. */
  readonly wins: number;
  readonly losses: number;
  readonly p_value: number;
  /** Tasks on which the run's mean reward is higher than the baseline's, and lower. */
  readonly better?: number;
  readonly worse?: number;
  /** Label, then its value. Labels that every task shares are left out. */
  readonly by: Readonly<Record<string, Readonly<Record<string, PairedScores>>>>;
  readonly chapters: readonly PairedChapter[];
}

const exactRate = ({ exact, rewards }: TaskResult): number => exact / rewards.length;
export const meanReward = ({ rewards }: TaskResult): number => meanOf(rewards, Number);

const ROUNDING_NOISE = 1e-9;

export function rewardGain({ baseline, run }: TaskPair): number {
  const gain = meanReward(run) - meanReward(baseline);
  return Math.abs(gain) < ROUNDING_NOISE ? 0 : gain;
}

export function assertComparable(runs: readonly NamedRun[]): void {
  const rulesOf = ({ manifest }: NamedRun) => `${manifest.env} version ${manifest.env_version}`;
  const [first, ...others] = runs;
  const odd = first && others.find((run) => rulesOf(run) !== rulesOf(first));
  if (!odd) return;
  throw new InputError(
    `cannot compare ${first.name} (${rulesOf(first)}) with ${odd.name} (${rulesOf(odd)}): ` +
      "scores compare only under one version of one environment's rules",
  );
}

/** The tasks that are scored in both. */
export function pairTasks(baseline: readonly Digest[], run: readonly Digest[]): TaskPair[] {
  const results = new Map(taskResults(run).map((result) => [result.id, result]));
  return taskResults(baseline).flatMap((result) => {
    const other = results.get(result.id);
    return other ? { baseline: result, run: other } : [];
  });
}

function pairedScores(pairs: readonly TaskPair[]): PairedScores {
  const hasPartial = (signal: "rewards" | "dense") =>
    pairs.some(({ baseline, run }) => baseline[signal].some(isPartial) || run[signal].some(isPartial));
  const measure = (score: (result: TaskResult) => number, partialCredit = false): PairedMeasure => {
    const differences = pairs.map(({ baseline, run }) => score(run) - score(baseline));
    const { mean, interval } = pairedDifference(differences, { partialCredit });
    return {
      baseline: meanOf(pairs, ({ baseline }) => score(baseline)),
      run: meanOf(pairs, ({ run }) => score(run)),
      difference: mean,
      interval,
    };
  };
  return {
    tasks: pairs.length,
    exact_rate: measure(exactRate),
    mean_reward: measure(meanReward, hasPartial("rewards")),
    mean_dense: measure(({ dense }) => meanOf(dense, Number), hasPartial("dense")),
  };
}

function breakDown(pairs: readonly TaskPair[]): Comparison["by"] {
  const labels = [...new Set(pairs.flatMap(({ baseline }) => Object.keys(baseline.labels)))].sort(naturalOrder);
  const breakdowns = labels.flatMap((label) => {
    const groups = [...groupBy(pairs, ({ baseline }) => String(baseline.labels[label] ?? "none"))];
    const scores = groups.sort(([a], [b]) => naturalOrder(a, b)).map(([value, group]) => [value, pairedScores(group)]);
    return groups.length > 1 ? [[label, Object.fromEntries(scores)]] : [];
  });
  return Object.fromEntries(breakdowns);
}

function pairChapters(pairs: readonly TaskPair[]): PairedChapter[] {
  const sharesIn = (side: keyof TaskPair) => {
    const digests = pairs.flatMap((pair) => pair[side].digests);
    const chapters = summariseEpisodes(digests, [])?.chapters ?? [];
    return new Map(chapters.map(({ chapter, correct, total }) => [chapter, correct / total]));
  };
  const shares = sharesIn("run");
  return [...sharesIn("baseline")].flatMap(([chapter, baseline]) => {
    const run = shares.get(chapter);
    return run === undefined ? [] : { chapter, baseline, run, difference: run - baseline };
  });
}

export function comparePairs(baseline: string, run: string, pairs: readonly TaskPair[]): Comparison {
  if (pairs.length === 0) throw new InputError(`cannot compare ${baseline} with ${run}: no task is scored in both`);
  const wins = pairs.filter((pair) => exactRate(pair.run) > exactRate(pair.baseline)).length;
  const losses = pairs.filter((pair) => exactRate(pair.run) < exactRate(pair.baseline)).length;
  return {
    baseline,
    run,
    ...pairedScores(pairs),
    wins,
    losses,
    p_value: signTest(wins, losses),
    better: pairs.filter((pair) => rewardGain(pair) > 0).length,
    worse: pairs.filter((pair) => rewardGain(pair) < 0).length,
    by: breakDown(pairs),
    chapters: pairChapters(pairs),
  };
}
