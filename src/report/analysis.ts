import type { RunManifest } from "../runs/format.js";
import { type Scores, Summarizer, type Summary, Tally } from "../runs/summary.js";
import { groupBy, meanOf, naturalOrder } from "./collections.js";
import type { Digest } from "./digest.js";
import { type Episodes, summariseEpisodes } from "./episodes.js";
import { countMistakes, type Mistakes } from "./mistakes.js";
import { type EqualRewards, equalRewards, type PassRate, passRates, taskResults } from "./repeats.js";
import { percentile } from "./statistics.js";

export interface Spread {
  readonly mean: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

export interface GridCell extends Scores {
  readonly family: string;
  readonly level: string;
}

/** The summary that `eval` prints, and more. */
export interface Analysis extends Summary, Mistakes {
  /** Family by level. Empty where tasks have neither. */
  readonly grid: readonly GridCell[];
  readonly pass_rates: readonly PassRate[];
  readonly equal_rewards: EqualRewards | null;
  /** Per scored rollout. Null where nobody counted tokens. */
  readonly output_tokens: Spread | null;
  readonly episodes: Episodes | null;
}

function grid(digests: readonly Digest[]): GridCell[] {
  const placed = digests.filter(({ labels }) => "family" in labels && "level" in labels);
  const cells = [...groupBy(placed, ({ labels }) => `${labels.family} ${labels.level}`)];
  return cells
    .sort(([a], [b]) => naturalOrder(a, b))
    .map(([, group]) => {
      const tally = new Tally();
      for (const digest of group) tally.add(digest);
      return { family: String(group[0]?.labels.family), level: String(group[0]?.labels.level), ...tally.scores() };
    });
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

export function analyse(manifest: RunManifest, digests: readonly Digest[]): Analysis {
  const tasks = taskResults(digests);
  const mistakes = countMistakes(digests);
  return {
    ...summarise(manifest, digests),
    ...mistakes,
    grid: grid(digests),
    pass_rates: passRates(tasks),
    equal_rewards: equalRewards(tasks),
    output_tokens: outputTokens(digests),
    episodes: summariseEpisodes(digests, mistakes.mistakes),
  };
}
