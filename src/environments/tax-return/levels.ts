import type { Disorder } from "../../tax/folder/index.js";

export interface Level extends Disorder {
  readonly name: string;
  /** The household comes from one of these chapters. */
  readonly chapters: readonly number[];
  /** It also gets the taxpayer's papers from `borrowings` households of these. */
  readonly lenders: readonly number[];
  readonly borrowings: number;
  readonly wide: boolean;
  /** Forms and schedules with a line on the return, Form 1040 among them. */
  readonly fewestForms: number;
}

const TIDY = { circumstances: false, shoebox: false, lenders: [], borrowings: 0, wide: false, fewestForms: 1 };

export const LEVELS: Readonly<Record<number, Level>> = {
  1: { ...TIDY, name: "one W-2", chapters: [1] },
  2: { ...TIDY, name: "a family, and Forms 1099", chapters: [2, 3, 4] },
  3: {
    ...TIDY,
    name: "facts to work out",
    chapters: [3, 5, 9],
    circumstances: true,
    lenders: [4, 6],
    borrowings: 1,
    fewestForms: 3,
  },
  4: {
    name: "a shoebox",
    chapters: [3, 5, 9],
    circumstances: true,
    shoebox: true,
    lenders: [6, 7],
    borrowings: 2,
    wide: false,
    fewestForms: 6,
  },
  5: {
    name: "a dozen forms",
    chapters: [9, 10, 11, 12],
    circumstances: true,
    shoebox: true,
    lenders: [5, 6, 7, 8, 12],
    borrowings: 5,
    wide: true,
    fewestForms: 10,
  },
};

/** A lone W-2 has no supporting line, so approving its draft would be the whole job. */
export const SIMPLEST_AUDITED_CHAPTERS = [3, 4];
