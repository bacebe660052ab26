import type { LineId } from "../catalogue/index.js";
import type { FilingStatus } from "../household/index.js";
import type { Draft } from "./draft.js";

/** One kind of household, built to put a few rules to the test. */
export interface Profile {
  /** How often it is drawn, against the chapter's other profiles. */
  readonly weight: number;
  /** Drawn evenly; name a status twice to favour it. */
  readonly statuses: readonly FilingStatus[];
  /** A line that must come out above zero, or the draw has missed its point. */
  readonly shows?: LineId;
  draw(draft: Draft): void;
}

export interface Chapter {
  readonly number: number;
  readonly slug: string;
  readonly title: string;
  /** One line: what it adds to the chapters before it. */
  readonly adds: string;
  /** Lines that any income can bring about, and that earlier chapters must therefore keep at zero. */
  readonly opens: readonly LineId[];
  readonly profiles: Readonly<Record<string, Profile>>;
}

/** Profiles that a scope adds to chapters, by their numbers. One replaces a profile of the same name. */
export type Additions = Readonly<Record<number, Chapter["profiles"]>>;

export const ANY_STATUS: readonly FilingStatus[] = [
  "single",
  "single",
  "joint",
  "joint",
  "joint",
  "head",
  "separate",
  "surviving",
];
export const NOT_SEPARATE = ANY_STATUS.filter((status) => status !== "separate");
export const PARENTS: readonly FilingStatus[] = ["head", "head", "head", "joint", "joint", "surviving"];
export const SINGLE_OR_JOINT: readonly FilingStatus[] = ["single", "joint"];
