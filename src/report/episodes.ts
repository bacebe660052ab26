import type { GradedStep, Tally } from "../core/explanation.js";
import { groupBy, meanOf, naturalOrder, sumOf } from "./collections.js";
import type { Digest } from "./digest.js";
import { type Effort, effortOf } from "./effort.js";
import { countFindings, type FindingCount } from "./findings.js";
import type { MistakeCount } from "./mistakes.js";

/** One group of cases. The key `chapter` is as first released. */
export interface ChapterResult extends Tally {
  readonly chapter: string;
  readonly root_causes: readonly { readonly rule: string; readonly count: number }[];
}

export interface Episodes {
  /** Those in which the agent's work was graded at least once. All the figures below are over these. */
  readonly count: number;
  /** The others, which score 0. */
  readonly never_graded: number;
  /** After each episode's last graded step. */
  readonly chapters: readonly ChapterResult[];
  /** Sums over all episodes. One that has ended keeps its last result, so that the curve does not shed weak ones. */
  readonly steps: readonly GradedStep[];
  readonly sealed: { readonly score: number; readonly gap: number } | null;
  /** Over all episodes, graded or not. */
  readonly effort?: Effort;
  readonly findings?: readonly FindingCount[];
}

const addTallies = (tallies: readonly Tally[]): Tally => ({
  correct: sumOf(tallies, ({ correct }) => correct),
  total: sumOf(tallies, ({ total }) => total),
});

function combinedStep(episodes: readonly (readonly GradedStep[])[], index: number): GradedStep {
  const taken = episodes.flatMap((steps) => steps[index] ?? []);
  const standing = episodes.flatMap((steps) => steps[index] ?? steps.at(-1) ?? []);
  const groups = groupBy(
    standing.flatMap((step) => Object.entries(step.groups)),
    ([name]) => name,
  );
  return {
    ...addTallies(standing),
    gained: sumOf(taken, ({ gained }) => gained),
    regressed: sumOf(taken, ({ regressed }) => regressed),
    groups: Object.fromEntries(
      Array.from(groups, ([name, entries]) => [name, addTallies(entries.map(([, tally]) => tally))]),
    ),
  };
}

function chapterResults(tallies: GradedStep["groups"], mistakes: readonly MistakeCount[]): ChapterResult[] {
  return Object.entries(tallies)
    .sort(([a], [b]) => naturalOrder(a, b))
    .map(([chapter, tally]) => ({
      chapter,
      ...tally,
      root_causes: mistakes
        .map(({ rule, groups }) => ({ rule, count: groups[chapter] ?? 0 }))
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count),
    }));
}

export function summariseEpisodes(digests: readonly Digest[], mistakes: readonly MistakeCount[]): Episodes | null {
  const played = digests.flatMap(({ diagnosis }) => (diagnosis?.steps ? [diagnosis.steps] : []));
  if (played.length === 0) return null;
  const episodes = played.filter((steps) => steps.length > 0);
  const longest = episodes.reduce((most, { length }) => Math.max(most, length), 0);
  const steps = Array.from({ length: longest }, (_, index) => combinedStep(episodes, index));
  const sealed = digests.flatMap(({ diagnosis }) => diagnosis?.sealed ?? []);
  return {
    count: episodes.length,
    never_graded: played.length - episodes.length,
    chapters: chapterResults(steps.at(-1)?.groups ?? {}, mistakes),
    steps,
    effort: effortOf(digests.flatMap(({ grade, milestones = [] }) => (grade ? [milestones] : []))),
    findings: countFindings(digests),
    sealed:
      sealed.length > 0 ? { score: meanOf(sealed, ({ score }) => score), gap: meanOf(sealed, ({ gap }) => gap) } : null,
  };
}
