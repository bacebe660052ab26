import { required } from "../../core/errors.js";
import type { Household } from "../household/index.js";
import type { Law } from "../law/index.js";
import type { OutsideCalculator } from "./calculators.js";
import { type Comparison, compare, type Verdict } from "./compare.js";

const FORMAT = 1;

export interface Drawn {
  /** Names the household among those of its corpus. */
  readonly draw: string;
  readonly chapter: number;
  readonly household: Household;
}

export interface ChapterAgreement {
  readonly chapter: number;
  readonly households: number;
  readonly agreeing: number;
  readonly graded_lines: number;
}

/** A household that was drawn and left out, because the calculators disagreed on it. */
export interface Drop {
  readonly draw: string;
  readonly chapter: number;
  readonly line: string;
  /** By calculator. */
  readonly values: Readonly<Record<string, number>>;
  readonly cause: string;
}

/** Written as certification.json. */
export interface Certificate {
  readonly format: number;
  readonly task: string;
  /** The only arithmetic that the outside calculators have, whichever the task's keys use. */
  readonly arithmetic: "formula";
  readonly engines: Readonly<Record<string, string>>;
  readonly chapters: readonly ChapterAgreement[];
  readonly disagreements: readonly Drop[];
  readonly line_sources: Comparison["sources"];
}

/** Gathers the verdicts on one task's households, over as many calls as it takes. */
export class Audit {
  readonly #verdicts = new Map<string, Verdict & { readonly chapter: number }>();
  #sources: Comparison["sources"] = {};

  constructor(
    private readonly task: string,
    private readonly calculators: readonly OutsideCalculator[],
    private readonly law: Law,
  ) {}

  /** A draw that was checked before is not checked again. */
  async check(drawn: readonly Drawn[]): Promise<void> {
    const unseen = drawn.filter(({ draw }) => !this.#verdicts.has(draw));
    if (unseen.length === 0) return;
    const households = unseen.map(({ household }) => household);
    const { verdicts, sources } = await compare(this.calculators, households, this.law);
    this.#sources = sources;
    for (const [index, { draw, chapter }] of unseen.entries()) {
      this.#verdicts.set(draw, { chapter, ...required(verdicts[index], `verdict on ${draw}`) });
    }
  }

  get report(): Certificate {
    const verdicts = [...this.#verdicts.values()];
    const chapters = [...new Set(verdicts.map(({ chapter }) => chapter))].map((chapter) => {
      const own = verdicts.filter((verdict) => verdict.chapter === chapter);
      return {
        chapter,
        households: own.length,
        agreeing: own.filter(({ disagreements }) => disagreements.length === 0).length,
        graded_lines: own.reduce((sum, { gradedLines }) => sum + gradedLines, 0),
      };
    });
    return {
      format: FORMAT,
      task: this.task,
      arithmetic: "formula",
      engines: Object.fromEntries(this.calculators.map(({ name, version }) => [name, version])),
      chapters,
      disagreements: [...this.#verdicts].flatMap(([draw, { chapter, disagreements }]) =>
        disagreements.map((disagreement) => ({ draw, chapter, ...disagreement })),
      ),
      line_sources: this.#sources,
    };
  }
}
