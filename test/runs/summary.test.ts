import { expect, test } from "vitest";
import { formatSummary } from "../../src/cli/summary-text.js";
import { Random } from "../../src/core/random.js";
import { NO_TOKENS } from "../../src/runs/format.js";
import { clusteredMean, wilsonInterval } from "../../src/runs/statistics.js";
import { Summarizer } from "../../src/runs/summary.js";

const tasksOf = (sums: number[], count: number) => sums.map((sum) => ({ count, sum: sum * count }));
const closeTo = (bounds: readonly number[]) => bounds.map((bound) => expect.closeTo(bound, 4));

// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
test.each([
  { right: 81, of: 263, interval: [0.2553, 0.3662] },
  { right: 15, of: 148, interval: [0.0624, 0.1605] },
  { right: 0, of: 20, interval: [0, 0.1611] },
  { right: 1, of: 29, interval: [0.0061, 0.1718] },
])("$right of $of has Wilson's interval, and identical repeats do not narrow it", ({ right, of, interval }) => {
  const results = Array.from({ length: of }, (_, index) => Number(index < right));
  expect(wilsonInterval(right / of, of)).toEqual(closeTo(interval));
  for (const repeats of [1, 8]) expect(clusteredMean(tasksOf(results, repeats)).interval).toEqual(closeTo(interval));
});

test("equal partial rewards, which differ only by rounding error, give the interval of their tasks", () => {
  const sum = Array.from({ length: 50 }, () => 0.1).reduce((a, b) => a + b);
  const estimate = clusteredMean(Array.from({ length: 300 }, () => ({ count: 50, sum })));
  expect(estimate.interval).toEqual(closeTo(wilsonInterval(0.1, 300)));
});

test("the interval covers the truth about 95% of the time where tasks differ in difficulty", () => {
  const random = new Random("coverage");
  const trial = () => {
    const clusters = Array.from({ length: 40 }, () => {
      const skill = random.pick([0, 0, 0.3, 0.9]);
      return { count: 8, sum: Array.from({ length: 8 }).filter(() => random.chance(skill)).length };
    });
    const [low, high] = clusteredMean(clusters).interval;
    return low <= 0.3 && 0.3 <= high;
  };
  const coverage = Array.from({ length: 1000 }).filter(trial).length / 1000;
  expect(coverage).toBeGreaterThan(0.93);
  expect(coverage).toBeLessThan(0.98);
});

test("a summary leaves out what is unscored, and counts what the model spoilt", () => {
  const summarizer = new Summarizer({ env: "toy", env_version: "1", player: "m", tasks: { size: 5, repeats: 1 } });
  const add = (id, family, grade, rest = {}) =>
    summarizer.add({ id, labels: { family }, grade, truncation: null, error: null, tokens: NO_TOKENS, ...rest });
  add("a", "A", { reward: 1, exact: true, parse_failed: false, metrics: { whole_rate: 1, sealed_gap: 0.25 } });
  add("b", "A", { reward: 0.5, exact: false, parse_failed: false, metrics: { whole_rate: 0 } });
  add("c", "B", { reward: 0, exact: false, parse_failed: true, metrics: {} }, { truncation: "max_tokens" });
  add("d", "B", null, { error: "HTTP 500" });
  const summary = summarizer.summary();
  expect(summary).toMatchObject({
    exact_rate: 1 / 3,
    mean_reward: 0.5,
    scored: 3,
    unscored: 1,
    missing: 1,
    parse_failed: 1,
    truncated: 1,
    by: { family: { A: { exact_rate: 0.5 }, B: { scored: 1, unscored: 1 } } },
  });
  expect(formatSummary(summary, { noun: { whole: "return" } })).toMatch(
    /INCOMPLETE.* 3 of 5.*exact +33\.3% .*whole returns +50\.0%.*sealed gap +0\.250.*HTTP 500/s,
  );
});
