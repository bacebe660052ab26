/** An episode's account: which engine holds the score, and what each run gained and lost. */
import type { Cancellable, Grade, Outcome } from "../../core/environment.js";
import { messageOf } from "../../core/errors.js";
import type { GradedStep, Tally } from "../../core/explanation.js";
import { gradeFrom } from "../score.js";
import type { Assignment, Case } from "./assignment.js";
import { writeCompletion } from "./completion.js";
import { DETAILS_FORMAT, type EpisodeDetails, type WrongAtoms } from "./details.js";
import { type Engine, fingerprint } from "./engine.js";
import { runCases } from "./grading/batch.js";
import { denseCredit, gapClosed, lead } from "./grading/credit.js";
import { countMended, type Marks, mark, markBaseline, share, wrongAtomsOf } from "./grading/marks.js";
import { crashOf, errorRows, type Run } from "./grading/scoreboard.js";

interface SealedResult {
  readonly score: number;
  readonly whole: Tally;
  readonly wrong: WrongAtoms;
}

export class Ledger {
  readonly #assignment: Assignment;
  readonly #baseline: Tally;
  readonly #steps: GradedStep[] = [];
  /** By engine, so that submitting one again cannot draw a new sealed score. */
  readonly #sealed = new Map<string, SealedResult>();
  #trials = 0;
  #marks: Marks;
  #holder: { readonly engine: Engine; readonly fingerprint: string } | undefined;

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
    this.#marks = markBaseline(assignment.heldOut, assignment.keyType);
    this.#baseline = this.#marks.atoms;
  }

  /** Of the last full run. Before one, the baseline's. */
  get marks(): Marks {
    return this.#marks;
  }

  get runs(): number {
    return this.#steps.length + this.#trials;
  }

  get score(): number {
    return this.#steps.at(-1)?.score ?? 0;
  }

  get dense(): number {
    return this.#steps.at(-1)?.dense ?? 0;
  }

  get isPerfect(): boolean {
    return this.score === 1;
  }

  async fullRun(engine: Engine, signal?: AbortSignal): Promise<Run> {
    const { heldOut, keyType } = this.#assignment;
    const marks = await this.#run(engine, heldOut, heldOut, signal);
    const step = {
      ...marks.atoms,
      gained: countMended(this.#marks, marks),
      regressed: countMended(marks, this.#marks),
      groups: Object.fromEntries(marks.groups),
      score: gapClosed(marks.atoms, this.#baseline),
      dense: denseCredit(heldOut, keyType, marks),
    };
    const reward = lead(marks.atoms, this.#baseline) - lead(this.#marks.atoms, this.#baseline);
    this.#steps.push(step);
    this.#marks = marks;
    this.#holder = { engine, fingerprint: fingerprint(engine) };
    return { marks, step, reward };
  }

  async trial(engine: Engine, cases: readonly Case[], signal: AbortSignal): Promise<Run> {
    const marks = await this.#run(engine, this.#assignment.heldOut, cases, signal);
    this.#trials += 1;
    return { marks, reward: 0 };
  }

  /** Undefined before the first full run. */
  async sealedResult(signal?: AbortSignal): Promise<SealedResult | undefined> {
    if (!this.#holder) return undefined;
    const { engine, fingerprint } = this.#holder;
    const known = this.#sealed.get(fingerprint);
    if (known) return known;
    const { sealed, keyType } = this.#assignment;
    const marks = await this.#run(engine, sealed, sealed, signal);
    const score = gapClosed(marks.atoms, markBaseline(sealed, keyType).atoms);
    const result = { score, whole: marks.whole, wrong: wrongAtomsOf(marks) };
    this.#sealed.set(fingerprint, result);
    return result;
  }

  async outcome(options: Cancellable & { readonly sealed: boolean }): Promise<Outcome & { details: EpisodeDetails }> {
    const crash = crashOf(this.#marks);
    const details: EpisodeDetails = {
      format: DETAILS_FORMAT,
      steps: [...this.#steps],
      trials: this.#trials,
      whole: this.#marks.whole,
      wrong: this.#holder ? wrongAtomsOf(this.#marks) : {},
      ...(crash && { crash }),
      ...(options.sealed ? await this.#sealedDetails(options.signal) : {}),
    };
    const completion = this.#holder ? await writeCompletion(this.#assignment, this.#holder.engine) : null;
    return { grade: this.#grade(details), completion, details };
  }

  async #run(engine: Engine, mounted: readonly Case[], cases: readonly Case[], signal?: AbortSignal): Promise<Marks> {
    const assignment = this.#assignment;
    return mark(cases, await runCases({ assignment, engine, mounted, cases, signal }), assignment.keyType);
  }

  /** The held-out score is known by now, and a fault in this last step must not cost it. */
  async #sealedDetails(signal?: AbortSignal): Promise<Pick<EpisodeDetails, "sealed" | "sealed_error">> {
    try {
      const result = await this.sealedResult(signal);
      return result ? { sealed: { ...result, gap: this.score - result.score } } : {};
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

  #grade({ sealed, crash }: EpisodeDetails): Grade {
    const { atoms, whole } = this.#marks;
    const hasBaseline = this.#assignment.heldOut.some(({ baseline }) => baseline);
    return gradeFrom({
      reward: this.score,
      dense: this.dense,
      reason: this.#shortfall(),
      checks: { engine_ran: this.#holder !== undefined && !crash, all_atoms: this.isPerfect },
      metrics: {
        atoms_correct: atoms.correct,
        atoms_total: atoms.total,
        ...(hasBaseline && { atoms_baseline: this.#baseline.correct }),
        whole_correct: whole.correct,
        whole_total: whole.total,
        whole_rate: share(whole),
        engine_runs: this.runs,
        ...(sealed && { sealed_score: sealed.score, sealed_gap: sealed.gap }),
      },
    });
  }
}
