/** What a document says, apart from how it is laid out. */
import type { Cents } from "../household/index.js";

/** YYYY-MM-DD. Each layout spells it its own way. */
export interface PrintedDate {
  readonly date: string;
}

/** A boolean is a check box. */
export type Value = Cents | boolean | string | PrintedDate;

/** `box` is empty where the real form gives the field no number. */
export type Field = readonly [box: string, label: string, value: Value];

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Value[])[];
}

export interface Paper {
  /** Names the file, and groups the papers that share a mix of layouts. */
  readonly kind: string;
  readonly title: string;
  readonly year: number;
  /** Who issued it, to whom, and under which number. */
  readonly parties: readonly Field[];
  readonly fields: readonly Field[];
  readonly table?: Table;
  readonly note?: string;
  /** Printed in the heading, such as "CORRECTED". */
  readonly mark?: string;
}

/** A money box with nothing in it. */
export const BLANK: Cents = 0n;

/** A field that a form has only where the household has the fact. */
export const ifGiven = (box: string, label: string, value: Value | undefined): Field[] =>
  value === undefined ? [] : [[box, label, value]];
