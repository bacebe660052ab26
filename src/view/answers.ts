import { InputError } from "../core/errors.js";
import { analyse, summarise } from "../report/analysis.js";
import { assertComparable, comparePairs, meanReward, pairTasks } from "../report/compare.js";
import type { Digest } from "../report/digest.js";
import { type Answers, type Library, PAGE_SIZE, type Params, type Question, type ViewedRun } from "./api.js";
import { filterChoices, filterDigests } from "./filters.js";

/** Works a thing out again only once its run has changed. */
function perRevision<T>(compute: (run: ViewedRun) => T): (run: ViewedRun) => T {
  const known = new WeakMap<ViewedRun, { revision: number; value: T }>();
  return (run) => {
    const last = known.get(run);
    const current = last?.revision === run.revision ? last : { revision: run.revision, value: compute(run) };
    known.set(run, current);
    return current.value;
  };
}

const summaryOf = perRevision(({ status, digests }) => summarise(status.manifest, digests));
const analysisOf = perRevision(({ status, digests }) => analyse(status.manifest, digests));
const choicesOf = perRevision(({ digests }) => filterChoices(digests));

function openRun({ runs }: Library, name = ""): ViewedRun {
  const run = runs.find(({ status }) => status.name === name);
  if (!run) throw new InputError(`there is no run named "${name}" here`);
  run.diagnose();
  return run;
}

const nameOf = (digest?: Digest) => digest && { id: digest.id, repeat: digest.repeat };

type Answerers = { readonly [Q in Question]: (library: Library, params: Params) => Promise<Answers[Q]> };

export const answerers: Answerers = {
  async runs({ runs, warnings }) {
    return { runs: runs.map((run) => ({ status: run.status, summary: summaryOf(run) })), warnings };
  },

  async overview(library, params) {
    const run = openRun(library, params.run);
    return { status: run.status, analysis: analysisOf(run) };
  },

  async rollouts(library, params) {
    const run = openRun(library, params.run);
    const matching = filterDigests(run.digests, params);
    const lastPage = Math.ceil(matching.length / PAGE_SIZE);
    const page = Math.max(1, Math.min(lastPage, Math.trunc(Number(params.page)) || 1));
    const rows = matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    return { status: run.status, rows, matching: matching.length, page, choices: choicesOf(run) };
  },

  async rollout(library, params) {
    const run = openRun(library, params.run);
    const digest = run.digests.find(({ id, repeat }) => id === params.id && repeat === Number(params.repeat ?? 0));
    if (!digest) throw new InputError(run.status.loading ? "still reading this run" : "this run has no such rollout");
    const matching = filterDigests(run.digests, params);
    const index = matching.indexOf(digest);
    return {
      status: run.status,
      digest,
      text: await run.textOf(digest),
      position: index + 1,
      matching: matching.length,
      previous: nameOf(matching[index - 1]),
      next: nameOf(matching[index + 1]),
    };
  },

  async compare(library, params) {
    const baseline = openRun(library, params.baseline);
    const run = openRun(library, params.run);
    const statuses = [baseline.status, run.status];
    assertComparable(statuses);
    const pairs = pairTasks(baseline.digests, run.digests);
    const disagreements = pairs
      .map((pair) => ({
        id: pair.run.id,
        labels: pair.run.labels,
        baseline: meanReward(pair.baseline),
        run: meanReward(pair.run),
      }))
      .filter((task) => task.run !== task.baseline)
      .sort((a, b) => Math.abs(b.run - b.baseline) - Math.abs(a.run - a.baseline));
    return {
      statuses,
      comparison: comparePairs(baseline.status.name, run.status.name, pairs),
      disagreements: disagreements.slice(0, PAGE_SIZE),
      analyses: [analysisOf(baseline), analysisOf(run)],
    };
  },
};
