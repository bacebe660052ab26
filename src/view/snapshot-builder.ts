import { basename, dirname, relative, resolve, sep } from "node:path";
import type { Environment } from "../core/environment.js";
import { type Digest, isHidden } from "../report/digest.js";
import type { ReviewedRun } from "../report/report.js";
import type { SavedRun } from "../report/saved-run.js";
import type { Rollout } from "../runs/format.js";
import type { RolloutText } from "./api.js";
import { viewerPage } from "./page.js";
import { rolloutText } from "./rollout-text.js";
import { packSnapshot } from "./snapshot.js";

/** Characters of text for each run. Failures are what people open, so they get the most. */
const ROOM = { exact: 10_000_000, other: 20_000_000 };

const HIDDEN = "A hidden split's prompts, replies and keys are left out of this report; --include-hidden keeps them.";
const NO_ROOM = "Some rollouts' text is left out of this report, to keep it small; `ledgergym view` shows it all.";

/** Gathers rollouts as they are read, and makes one page of them. */
export class SnapshotBuilder {
  /** What the page lacks, and why. */
  readonly omissions = new Set<string>();
  readonly #texts = new Map<Digest, RolloutText>();
  readonly #room = new Map<SavedRun, typeof ROOM>();
  readonly #systemPrompts = new Set<string>();

  constructor(private readonly options: { readonly includeHidden?: boolean } = {}) {}

  readonly add = async (rollout: Rollout, digest: Digest, run: SavedRun, environment?: Environment): Promise<void> => {
    const room = this.#room.get(run) ?? { ...ROOM };
    this.#room.set(run, room);
    const kind = digest.grade?.exact ? "exact" : "other";
    if (this.#withholds(run, digest) || room[kind] <= 0) {
      this.omissions.add(this.#omission(run, digest));
      return;
    }
    const text = await rolloutText(run, environment, rollout);
    room[kind] -= this.#sizeOf(text);
    this.#texts.set(digest, text);
  };

  /** `asText` gives what is shown where scripts are off. */
  page(runs: readonly ReviewedRun[], asText: (runs: readonly ReviewedRun[]) => string): string {
    const shared = withoutPaths(runs).map((run) => ({
      ...run,
      digests: run.digests.map((digest) => (this.#withholds(run, digest) ? withoutQuotes(digest) : digest)),
    }));
    const snapshot = shared.map((run) => {
      const { name, manifest, glossary, warnings, regrade } = run;
      return {
        status: { name, manifest, glossary, warnings, regrade, live: false, loading: false, undiagnosed: 0 },
        digests: run.digests.map((digest) => ({
          ...digest,
          text: this.#texts.get(digest) ?? this.#omission(run, digest),
        })),
      };
    });
    return viewerPage({ snapshot: packSnapshot(snapshot), fallback: asText(shared) }).html;
  }

  #withholds(run: SavedRun, digest: Digest): boolean {
    return !this.options.includeHidden && isHidden(run.manifest, digest);
  }

  #omission(run: SavedRun, digest: Digest): string {
    return this.#withholds(run, digest) ? HIDDEN : NO_ROOM;
  }

  /** A system prompt is written once, however many rollouts have it. */
  #sizeOf(text: RolloutText): number {
    const transcript = text.transcript.filter(({ content }) => !this.#systemPrompts.has(content));
    for (const { role, content } of transcript) if (role === "system") this.#systemPrompts.add(content);
    return JSON.stringify({ ...text, transcript }).length;
  }
}

/** Names runs as `view` does, from the folder that holds them all, so that the page shows none of the sender's own. */
function withoutPaths(runs: readonly ReviewedRun[]): ReviewedRun[] {
  const paths = runs.map(({ name }) => resolve(name));
  let root = dirname(paths[0] ?? "");
  while (root !== dirname(root) && paths.some((path) => relative(root, path).startsWith(".."))) root = dirname(root);
  return runs.map((run) => {
    const name = relative(root, resolve(run.name)).replaceAll(sep, "/");
    const { env_source } = run.manifest;
    const manifest = {
      ...run.manifest,
      env_source: env_source && { ...env_source, module: basename(env_source.module) },
    };
    const warnings = run.warnings.map((warning) => warning.replace(run.name, name));
    return { ...run, name, manifest, warnings };
  });
}

/** A grade's reason may quote the reply, and a provider's error the prompt. */
const withoutQuotes = (digest: Digest): Digest => ({
  ...digest,
  error: digest.error && "left out, as the split is hidden",
  grade: digest.grade && { ...digest.grade, reason: null },
  diagnosis: digest.diagnosis && {
    ...digest.diagnosis,
    summary: digest.diagnosis.mistakes.map(({ name }) => name).join(", "),
  },
});
