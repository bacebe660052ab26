import type { DeclaredValue } from "../core/environment.js";
import type { RunManifest } from "../runs/format.js";
import { type Scores, Summarizer, type Summary, Tally } from "../runs/summary.js";
import { groupBy, meanOf, naturalOrder } from "./collections.js";
import type { Digest } from "./digest.js";
import { type Episodes, summariseEpisodes } from "./episodes.js";
import { type Floor, floorOf, type Lookalike, lookalikesOf, withoutGuesses } from "./floor.js";
import { axesAmong, type Glossary } from "./glossary.js";
import { countMistakes, type Mistakes } from "./mistakes.js";
import { type EqualRewards, equalRewards, type PassRate, passRates, taskResults } from "./repeats.js";
import { percentile } from "./statistics.js";

export interface Spread {
  readonly mean: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

/** Also holds its value of each of the two axes, by the axis's name. */
export interface GridCell extends Scores {
  readonly [axis: string]: DeclaredValue;
}

/** The summary that `eval` prints, and more. */
export interface Analysis extends Summary, Mistakes {
  /** The first axis by the second. Empty where tasks have fewer. */
  readonly grid: readonly GridCell[];
  readonly grid_axes?: readonly string[];
  readonly pass_rates: readonly PassRate[];
  readonly equal_rewards: EqualRewards | null;
  readonly equal_dense?: EqualRewards | null;
  /** Per scored rollout. Null where nobody counted tokens. */
  readonly output_tokens: Spread | null;
  readonly episodes: Episodes | null;
  /** Null where no cheap policy could be played. */
  readonly floor?: Floor | null;
  /** Label, then its value, as in `by`. */
  readonly floor_by?: Readonly<Record<string, Readonly<Record<string, Floor | null>>>>;
  readonly lookalikes?: readonly Lookalike[];
}

function grid(digests: readonly Digest[], axes: readonly string[]): GridCell[] {
  const placed = axes.length === 2 ? digests.filter(({ labels }) => axes.every((axis) => axis in labels)) : [];
  const cells = [...groupBy(placed, ({ labels }) => axes.map((axis) => labels[axis]).join(" "))];
  return cells
    .sort(([a], [b]) => naturalOrder(a, b))
    .map(([, group]) => {
      const tally = new Tally();
      for (const digest of group) tally.add(digest);
      const place = axes.map((axis) => [axis, String(group[0]?.labels[axis])]);
      return { ...Object.fromEntries(place), ...tally.scores() };
    });
}

function floorsBy(digests: readonly Digest[], labels: readonly string[]): Analysis["floor_by"] {
  const sampled = digests.filter(({ cheap }) => cheap);
  const floorsAlong = (label: string) => {
    const groups = groupBy(sampled, (digest) => String(digest.labels[label]));
    return Object.fromEntries(Array.from(groups, ([value, group]) => [value, floorOf(group)]));
  };
  return Object.fromEntries(labels.map((label) => [label, floorsAlong(label)]));
}

function outputTokens(digests: readonly Digest[]): Spread | null {
  const counts = digests.flatMap(({ grade, tokens }) => (grade ? tokens.output : [])).sort((a, b) => a - b);
  const max = counts.at(-1);
  if (!max) return null;
  return { mean: meanOf(counts, Number), median: percentile(counts, 50), p95: percentile(counts, 95), max };
}

export function summarise(manifest: RunManifest, digests: readonly Digest[]): Summary {
  const summarizer = new Summarizer(manifest);
  for (const digest of digests) summarizer.add(digest);
  return summarizer.summary();
}

export function analyse(manifest: RunManifest, given: readonly Digest[], glossary: Glossary = {}): Analysis {
  const axes = axesAmong(glossary, Object.keys(given.find(({ grade }) => grade)?.labels ?? {}));
  const lookalikes = lookalikesOf(given, axes[0]);
  const digests = given.map((digest) => withoutGuesses(digest, lookalikes));
  const summary = summarise(manifest, digests);
  const tasks = taskResults(digests);
  const mistakes = countMistakes(digests);
  const gridAxes = axes.slice(0, 2);
  return {
    ...summary,
    ...mistakes,
    grid: grid(digests, gridAxes),
    grid_axes: gridAxes,
    pass_rates: passRates(tasks),
    equal_rewards: equalRewards(tasks, "rewards"),
    equal_dense: equalRewards(tasks, "dense"),
    output_tokens: outputTokens(digests),
    episodes: summariseEpisodes(digests, mistakes.mistakes),
    floor: floorOf(digests),
    floor_by: floorsBy(digests, Object.keys(summary.by)),
    lookalikes,
  };
}
