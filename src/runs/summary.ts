import { denseOf } from "../core/environment.js";
import { addTokens, type Course, NO_TOKENS, type Rollout, type RunManifest, type Tokens } from "./format.js";
import { clusteredMean, type Interval, isPartial } from "./statistics.js";

/** Rates are over scored rollouts, and null where there are none. Intervals are 95%, clustered by task. */
export interface Scores {
  readonly exact_rate: number | null;
  readonly exact_interval: Interval | null;
  readonly mean_reward: number | null;
  readonly reward_interval: Interval | null;
  readonly mean_dense?: number | null;
  readonly dense_interval?: Interval | null;
  /** Tasks with a scored rollout. */
  readonly tasks: number;
  /** Includes parse failures and truncations, which are the model's doing. */
  readonly scored: number;
  readonly unscored: number;
  readonly parse_failed: number;
  readonly truncated: number;
}

export interface Summary extends Scores {
  readonly env: string;
  readonly env_version: string;
  readonly player: string;
  /** Planned rollouts that are not in the log at all. */
  readonly missing: number;
  /** False while any rollout is unscored or missing. */
  readonly complete: boolean;
  /** Label, then its value: `by.family.A`, `by.level["3"]`. */
  readonly by: Readonly<Record<string, Readonly<Record<string, Scores>>>>;
  /** The mean of each of the grades' metrics, over the rollouts that have it. */
  readonly metrics: Readonly<Record<string, number>>;
  /** The commonest reasons for unscored rollouts, with counts. */
  readonly errors: readonly { readonly error: string; readonly count: number }[];
  readonly tokens: Tokens;
  /** How many rollouts ended for each reason. This and the two totals are absent where no rollout records them. */
  readonly end_reasons?: Readonly<Record<string, number>>;
  readonly retries?: number;
  readonly notices?: number;
}

/** All that a summary needs of a rollout. */
export type Counted = Pick<Rollout, "id" | "grade" | "truncation" | "labels" | "tokens" | "error" | keyof Course>;

const ERRORS_SHOWN = 5;

/** The scores of any group of rollouts. Memory grows with the tasks, by four numbers each. */
export class Tally {
  readonly #tasks = new Map<string, { count: number; exact: number; reward: number; dense: number }>();
  readonly #partialCredit = { exact: false, reward: false, dense: false };
  readonly #counts = { scored: 0, unscored: 0, parse_failed: 0, truncated: 0 };

  add({ id, grade, truncation }: Pick<Counted, "id" | "grade" | "truncation">): void {
    if (!grade) {
      this.#counts.unscored += 1;
      return;
    }
    this.#counts.scored += 1;
    this.#counts.parse_failed += Number(grade.parse_failed);
    this.#counts.truncated += Number(truncation !== null);
    const task = entryOf(this.#tasks, id, () => ({ count: 0, exact: 0, reward: 0, dense: 0 }));
    task.count += 1;
    task.exact += Number(grade.exact);
    task.reward += grade.reward;
    task.dense += denseOf(grade);
    this.#partialCredit.reward ||= isPartial(grade.reward);
    this.#partialCredit.dense ||= isPartial(denseOf(grade));
  }

  scores(): Scores {
    const tasks = [...this.#tasks.values()];
    const estimate = (measure: "exact" | "reward" | "dense") => {
      const clusters = tasks.map((task) => ({ count: task.count, sum: task[measure] }));
      return clusteredMean(clusters, { partialCredit: this.#partialCredit[measure] });
    };
    const exact = estimate("exact");
    const reward = estimate("reward");
    const dense = estimate("dense");
    return {
      exact_rate: exact?.mean ?? null,
      exact_interval: exact?.interval ?? null,
      mean_reward: reward?.mean ?? null,
      reward_interval: reward?.interval ?? null,
      mean_dense: dense?.mean ?? null,
      dense_interval: dense?.interval ?? null,
      tasks: tasks.length,
      ...this.#counts,
    };
  }
}

/** Takes each rollout of a run once, in any order. */
export class Summarizer {
  readonly #overall = new Tally();
  readonly #byLabel = new Map<string, Map<string, Tally>>();
  readonly #metrics = new Map<string, { count: number; sum: number }>();
  readonly #errors = new Map<string, number>();
  readonly #endReasons = new Map<string, number>();
  readonly #setbacks = { retries: 0, notices: 0 };
  #tokens = NO_TOKENS;

  constructor(private readonly run: Pick<RunManifest, "env" | "env_version" | "player" | "tasks">) {}

  add(rollout: Counted): void {
    this.#overall.add(rollout);
    this.#tokens = addTokens(this.#tokens, rollout.tokens);
    for (const [label, value] of Object.entries(rollout.labels)) {
      const groups = entryOf(this.#byLabel, label, () => new Map<string, Tally>());
      entryOf(groups, String(value), () => new Tally()).add(rollout);
    }
    for (const [name, value] of Object.entries(rollout.grade?.metrics ?? {})) {
      const metric = entryOf(this.#metrics, name, () => ({ count: 0, sum: 0 }));
      metric.count += 1;
      metric.sum += value;
    }
    if (rollout.error !== null) this.#errors.set(rollout.error, (this.#errors.get(rollout.error) ?? 0) + 1);
    const { end_reason, retries = 0, notices = 0 } = rollout;
    if (end_reason) this.#endReasons.set(end_reason, (this.#endReasons.get(end_reason) ?? 0) + 1);
    this.#setbacks.retries += retries;
    this.#setbacks.notices += notices;
  }

  summary(): Summary {
    const { env, env_version, player, tasks } = this.run;
    const scores = this.#overall.scores();
    const missing = tasks ? Math.max(0, tasks.size * tasks.repeats - scores.scored - scores.unscored) : 0;
    return {
      env,
      env_version,
      player,
      ...scores,
      missing,
      complete: scores.unscored + missing === 0,
      by: sortedRecord(this.#byLabel, (groups) => sortedRecord(groups, (tally) => tally.scores())),
      metrics: sortedRecord(this.#metrics, ({ count, sum }) => sum / count),
      errors: Array.from(this.#errors, ([error, count]) => ({ error, count }))
        .sort((a, b) => b.count - a.count)
        .slice(0, ERRORS_SHOWN),
      tokens: this.#tokens,
      ...(this.#endReasons.size > 0 && { end_reasons: sortedRecord(this.#endReasons, Number), ...this.#setbacks }),
    };
  }
}

function entryOf<T>(map: Map<string, T>, key: string, create: () => T): T {
  const entry = map.get(key) ?? create();
  map.set(key, entry);
  return entry;
}

function sortedRecord<T, U>(map: ReadonlyMap<string, T>, convert: (value: T) => U): Record<string, U> {
  const entries = [...map].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, value]) => [key, convert(value)]));
}
