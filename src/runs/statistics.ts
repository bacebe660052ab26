export const Z_95 = 1.959963984540054;

export type Interval = readonly [low: number, high: number];

/** Wilson's 95% score interval, which unlike mean ± 2 SE keeps a width at 0% and 100%. */
export function wilsonInterval(rate: number, trials: number): Interval {
  const shrink = Z_95 ** 2 / trials;
  const centre = (rate + shrink / 2) / (1 + shrink);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + shrink / 4) / trials)) / (1 + shrink);
  return [rate === 0 ? 0 : centre - reach, rate === 1 ? 1 : centre + reach];
}

/** One task's rollouts: how many, and the sum of their values, each from 0 to 1. */
export interface Cluster {
  readonly count: number;
  readonly sum: number;
}

export interface Estimate {
  readonly mean: number;
  readonly interval: Interval;
}

/**
 * The mean over rollouts, with a 95% interval that treats tasks as the independent draws: Wilson's, on the number of
 * independent trials that would give the cluster-robust variance. With one pass-or-fail rollout a task that is plain
 * Wilson. Where the data show no variance, repeats are taken to add nothing.
 */
export function clusteredMean(clusters: readonly Cluster[]): Estimate | null {
  const total = (term: (cluster: Cluster) => number) => clusters.reduce((sum, cluster) => sum + term(cluster), 0);
  const rollouts = total(({ count }) => count);
  if (rollouts === 0) return null;
  const mean = total(({ sum }) => sum) / rollouts;
  const variance = total(({ sum, count }) => (sum - mean * count) ** 2) / rollouts ** 2;
  const tasks = rollouts ** 2 / total(({ count }) => count ** 2);
  const trials = variance > Number.EPSILON ** 2 ? Math.min(rollouts, (mean * (1 - mean)) / variance) : tasks;
  return { mean, interval: wilsonInterval(mean, trials) };
}
