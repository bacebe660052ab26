import { InputError } from "../core/errors.js";
import { analyse, summarise } from "../report/analysis.js";
import { assertComparable, comparePairs, meanReward, pairTasks, rewardGain } from "../report/compare.js";
import type { Digest } from "../report/digest.js";
import { withoutGuesses } from "../report/floor.js";
import {
  type Answers,
  type Library,
  PAGE_SIZE,
  type Paged,
  type Params,
  type Question,
  RUN_SEPARATOR,
  type ViewedRun,
} from "./api.js";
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
const analysisOf = perRevision(({ status, digests }) => analyse(status.manifest, digests, status.glossary));
const digestsOf = perRevision((run) => {
  const { lookalikes = [] } = run.digests.some(({ cheap }) => cheap) ? analysisOf(run) : {};
  return run.digests.map((digest) => withoutGuesses(digest, lookalikes));
});
const choicesOf = perRevision((run) => filterChoices(digestsOf(run)));

/** `view` and an HTML report may start their names at different folders, and a link should work in both. */
function openRun({ runs }: Library, name = ""): ViewedRun {
  const alike = runs.filter(({ status }) => status.name.endsWith(`/${name}`) || name.endsWith(`/${status.name}`));
  const run = runs.find(({ status }) => status.name === name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (!run) throw new InputError(`there is no run named "${name}" here`);
  run.diagnose();
  return run;
}

function pageOf<Row>(all: readonly Row[], params: Params): Paged & { rows: Row[] } {
  const lastPage = Math.ceil(all.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(lastPage, Math.trunc(Number(params.page)) || 1));
  return { rows: all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), matching: all.length, page };
}

async function shown(run: ViewedRun, digest: Digest | undefined) {
  if (!digest) throw new InputError(run.status.loading ? "still reading this run" : "this run has no such rollout");
  const text = await run.textOf(digest);
  const { lookalike, summary = "" } = digest.diagnosis ?? {};
  if (typeof text === "string" || !text.explanation || !lookalike) return { status: run.status, digest, text };
  return { status: run.status, digest, text: { ...text, explanation: { ...text.explanation, summary, mistakes: [] } } };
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
    const page = pageOf(filterDigests(digestsOf(run), params), params);
    return { status: run.status, analysis: analysisOf(run), ...page, choices: choicesOf(run) };
  },

  async rollout(library, params) {
    const run = openRun(library, params.run);
    const digest = digestsOf(run).find(({ id, repeat }) => id === params.id && repeat === Number(params.repeat ?? 0));
    const matching = filterDigests(digestsOf(run), params);
    const index = digest ? matching.indexOf(digest) : -1;
    return {
      ...(await shown(run, digest)),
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
      .filter((pair) => rewardGain(pair) !== 0)
      .map((pair) => ({
        id: pair.run.id,
        labels: pair.run.labels,
        baseline: meanReward(pair.baseline),
        run: meanReward(pair.run),
      }))
      .sort((a, b) => Math.abs(b.run - b.baseline) - Math.abs(a.run - a.baseline));
    return {
      statuses,
      comparison: comparePairs(baseline.status.name, run.status.name, pairs),
      disagreements: pageOf(disagreements, params),
      analyses: [analysisOf(baseline), analysisOf(run)],
    };
  },

  async pair(library, params) {
    const side = async (name?: string) => {
      const run = openRun(library, name);
      const scored = digestsOf(run).filter(({ id, grade }) => id === params.id && grade);
      return { ...(await shown(run, scored[0])), repeats: scored.length };
    };
    return { sides: await Promise.all([side(params.baseline), side(params.run)]) };
  },

  async curve(library, params) {
    const runs = (params.runs ?? "").split(RUN_SEPARATOR).map((name) => openRun(library, name));
    assertComparable(runs.map(({ status }) => status));
    return { points: runs.map((run) => ({ status: run.status, analysis: analysisOf(run) })) };
  },
};
