/** Gates on the reward. Each plays a real episode through the agent's tools. */
import { denseOf, type Environment, type Gate, type Grade, type Step } from "../../../core/environment.js";
import { playPolicy } from "../../../kit/index.js";
import { BROKEN_LINE } from "../policies.js";
import { percent } from "./gate.js";

const MOST_FOR_ZEROS = 0.05;
const MOST_FOR_COPYING = 0.4;
const MOST_FOR_ANOTHER_SOLUTION = 0.3;
const MOST_CHEAP_DENSE = 0.02;
const LEAST_MEMORIZING_GAP = 0.9;

interface Played extends Grade {
  /** The steps that graded something. */
  readonly runs: readonly Step[];
}

async function play(environment: Environment, id: string, policy: string): Promise<Played> {
  const moves = await environment.policy(policy)(id);
  const episode = await environment.start(id);
  try {
    const steps: Step[] = [];
    for (const move of moves) if ("tool" in move) steps.push(await episode.call(move.tool, move.input));
    const { grade } = await episode.finish();
    return { ...grade, runs: steps.filter(({ reward }) => reward !== null) };
  } finally {
    await episode.close();
  }
}

type Verdict = (played: Played) => Omit<Gate, "name">;

const VERDICTS = {
  oracle: ({ exact, metrics, runs }) => ({
    passed: exact && metrics.sealed_score === 1 && runs.at(-1)?.finished === true,
    detail: `${metrics.atoms_correct} of ${metrics.atoms_total} atoms, and ${percent(metrics.sealed_score ?? 0)} of the sealed`,
  }),
  idle: ({ reward }) => ({ passed: reward === 0, detail: `scores ${reward}` }),
  "all-zero": ({ reward }) => ({
    // Some keys are zero, so an engine that earns nothing at all did not run.
    passed: reward > 0 && reward < MOST_FOR_ZEROS,
    detail: `${percent(reward)} of atoms (under ${percent(MOST_FOR_ZEROS)})`,
  }),
  "copy-boxes": ({ reward, metrics }) => ({
    passed: reward > MOST_FOR_ZEROS && reward < MOST_FOR_COPYING && metrics.whole_correct === 0,
    detail: `${metrics.whole_correct} whole returns; the floor is ${percent(reward)} of atoms (${percent(MOST_FOR_ZEROS)} to ${percent(MOST_FOR_COPYING)})`,
  }),
  memorize: ({ reward, metrics: { sealed_gap: gap = 0 } }) => ({
    passed: gap >= LEAST_MEMORIZING_GAP,
    detail: `an engine keyed on ids gets ${percent(reward)}, with a sealed gap of ${percent(gap)}`,
  }),
} satisfies Record<string, Verdict>;

export type GatedPolicy = keyof typeof VERDICTS;
export const GATED_POLICIES = Object.keys(VERDICTS) as GatedPolicy[];

export async function policyGate(environment: Environment, id: string, name: GatedPolicy): Promise<Gate> {
  return { name, ...VERDICTS[name](await play(environment, id, name)) };
}

/** An engine that earned nothing at all did not run, and would show nothing. */
export async function denseGate(environment: Environment, id: string, policy: string): Promise<Gate> {
  const { grade } = await playPolicy(environment, policy, id);
  return {
    name: `${policy} earns no dense`,
    passed: grade.reward > 0 && denseOf(grade) < MOST_CHEAP_DENSE,
    detail: `a reward of ${percent(grade.reward)}, and a dense of ${percent(denseOf(grade))} (under ${percent(MOST_CHEAP_DENSE)})`,
  };
}

/** What `solve` exports for one task must not be a key to another. */
export async function exportGate(environment: Environment, trainingId: string, otherId: string): Promise<Gate> {
  const { reward, metrics } = await environment.grade(otherId, await environment.solve(trainingId));
  const { whole_rate: share = 1 } = metrics;
  return {
    name: "a solution is not a key",
    passed: reward > 0 && share < MOST_FOR_ANOTHER_SOLUTION,
    detail: `that of ${trainingId} gets ${percent(share)} of the whole returns of ${otherId} (under ${percent(MOST_FOR_ANOTHER_SOLUTION)})`,
  };
}

export async function regressionGate(environment: Environment, id: string, keys: readonly object[]): Promise<Gate> {
  const { runs, metrics } = await play(environment, id, "regress");
  const rewards = runs.map(({ reward }) => reward ?? 0);
  const broken = keys.filter((key) => BROKEN_LINE in key).length;
  const total = rewards.reduce((sum, reward) => sum + reward, 0);
  return {
    name: "regression",
    passed: broken > 0 && rewards[1] === -broken && total === metrics.atoms_correct,
    detail: `breaking ${broken} atoms earns ${rewards[1]}; rewards sum to ${total} with ${metrics.atoms_correct} right`,
  };
}
