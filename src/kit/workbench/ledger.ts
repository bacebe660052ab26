/** An episode's account: which engine holds the score, and what each run gained and lost. */
import type { Grade, Outcome } from "../../core/environment.js";
import { messageOf } from "../../core/errors.js";
import type { GradedStep } from "../../core/explanation.js";
import type { Assignment, Case } from "./assignment.js";
import { writeCompletion } from "./completion.js";
import { DETAILS_FORMAT, type EpisodeDetails } from "./details.js";
import { type Engine, fingerprint } from "./engine.js";
import { runCases } from "./grading/batch.js";
import { countMended, type Marks, mark, share } from "./grading/marks.js";
import { errorRows } from "./grading/scoreboard.js";

type SealedMarks = Pick<Marks, "atoms" | "whole">;

const idleMarks = new WeakMap<readonly Case[], Marks>();

/** Every atom wrong. Shared, as thousands of episodes may be waiting for their first run. */
function beforeAnyRun(cases: readonly Case[]): Marks {
  const marks = idleMarks.get(cases) ?? mark(cases, new Map());
  idleMarks.set(cases, marks);
  return marks;
}

export class Ledger {
  readonly #assignment: Assignment;
  readonly #signal: AbortSignal | undefined;
  readonly #steps: GradedStep[] = [];
  /** By engine, so that submitting one again cannot draw a new sealed score. */
  readonly #sealed = new Map<string, SealedMarks>();
  #trials = 0;
  #marks: Marks;
  #holder: { readonly engine: Engine; readonly fingerprint: string } | undefined;

  constructor(assignment: Assignment, signal?: AbortSignal) {
    this.#assignment = assignment;
    this.#signal = signal;
    this.#marks = beforeAnyRun(assignment.heldOut);
  }

  /** Of the last full run. */
  get marks(): Marks {
    return this.#marks;
  }

  get runs(): number {
    return this.#steps.length + this.#trials;
  }

  get isPerfect(): boolean {
    return share(this.#marks.atoms) === 1;
  }

  async fullRun(engine: Engine): Promise<{ marks: Marks; step: GradedStep }> {
    const { heldOut } = this.#assignment;
    const marks = await this.#run(engine, heldOut, heldOut);
    const [gained, regressed] = [countMended(this.#marks, marks), countMended(marks, this.#marks)];
    const step = { ...marks.atoms, gained, regressed, groups: Object.fromEntries(marks.groups) };
    this.#steps.push(step);
    this.#marks = marks;
    this.#holder = { engine, fingerprint: fingerprint(engine) };
    return { marks, step };
  }

  async trial(engine: Engine, cases: readonly Case[]): Promise<{ marks: Marks; step: undefined }> {
    const marks = await this.#run(engine, this.#assignment.heldOut, cases);
    this.#trials += 1;
    return { marks, step: undefined };
  }

  /** Undefined before the first full run. */
  async sealedMarks(): Promise<SealedMarks | undefined> {
    if (!this.#holder) return undefined;
    const { engine, fingerprint } = this.#holder;
    const { sealed } = this.#assignment;
    const { atoms, whole } = this.#sealed.get(fingerprint) ?? (await this.#run(engine, sealed, sealed));
    this.#sealed.set(fingerprint, { atoms, whole });
    return { atoms, whole };
  }

  async outcome({ sealed }: { readonly sealed: boolean }): Promise<Outcome & { details: EpisodeDetails }> {
    const wrong = this.#holder ? [...this.#marks.wrong] : [];
    const details: EpisodeDetails = {
      format: DETAILS_FORMAT,
      steps: [...this.#steps],
      trials: this.#trials,
      whole: this.#marks.whole,
      wrong: Object.fromEntries(wrong.map(([id, mistakes]) => [id, Object.fromEntries(mistakes)])),
      ...(sealed ? await this.#sealedDetails() : {}),
    };
    const completion = this.#holder ? await writeCompletion(this.#assignment, this.#holder.engine) : null;
    return { grade: this.#grade(details), completion, details };
  }

  async #run(engine: Engine, mounted: readonly Case[], cases: readonly Case[]): Promise<Marks> {
    return mark(cases, await runCases({ assignment: this.#assignment, engine, mounted, cases, signal: this.#signal }));
  }

  /** The held-out score is known by now, and a fault in this last step must not cost it. */
  async #sealedDetails(): Promise<Pick<EpisodeDetails, "sealed" | "sealed_error">> {
    try {
      const marks = await this.sealedMarks();
      if (!marks) return {};
      const score = share(marks.atoms);
      return { sealed: { score, gap: share(this.#marks.atoms) - score, whole: marks.whole } };
    } catch (error) {
      return { sealed_error: messageOf(error) };
    }
  }

  #shortfall(): string {
    if (!this.#holder) return "no full run";
    const { atoms, errors, notReached } = this.#marks;
    const causes = [...errorRows(errors).slice(0, 1), ...(notReached > 0 ? ["out of time"] : [])];
    return [`${atoms.total - atoms.correct} of ${atoms.total} atoms are wrong`, ...causes].join("; ");
  }

  #grade({ sealed }: EpisodeDetails): Grade {
    const { atoms, whole } = this.#marks;
    return {
      reward: share(atoms),
      exact: this.isPerfect,
      parse_failed: false,
      reason: this.isPerfect ? null : this.#shortfall(),
      checks: { engine_ran: this.#holder !== undefined, all_atoms: this.isPerfect },
      metrics: {
        atoms_correct: atoms.correct,
        atoms_total: atoms.total,
        whole_correct: whole.correct,
        whole_total: whole.total,
        whole_rate: share(whole),
        engine_runs: this.runs,
        ...(sealed && { sealed_score: sealed.score, sealed_gap: sealed.gap }),
      },
    };
  }
}
