/** The lines of a year that has Schedule 1-A, whose Form 1040 is numbered a little differently. */
import { has, type LineDefinition, nonZero, type Revision, when } from "./line.js";

const hasPay = (what: string, box: "qualifiedTips" | "qualifiedOvertime") =>
  has(`a Form W-2 with ${what}`, ({ w2s }) => w2s.filter((w2) => w2[box]));

export const SCHEDULE_1A_LINES = {
  "1040.13b": {
    label: "Additional deductions from Schedule 1-A",
    value: (f) => f.deductions.sch1A.line38,
    from: ["sch1A.13", "sch1A.21", "sch1A.30", "sch1A.37"],
  },
  "sch1A.13": {
    label: "Qualified tips deduction",
    value: (f) => f.deductions.sch1A.line13,
    from: ["1040.11", "sch1.3", "sch1.15", "sch1.16", "sch1.17"],
    zeroIf: hasPay("qualified tips", "qualifiedTips"),
  },
  "sch1A.21": {
    label: "Qualified overtime deduction",
    value: (f) => f.deductions.sch1A.line21,
    from: ["1040.11"],
    zeroIf: hasPay("qualified overtime", "qualifiedOvertime"),
  },
  "sch1A.30": {
    label: "Car loan interest deduction",
    value: (f) => f.deductions.sch1A.line30,
    from: ["1040.11"],
    zeroIf: has("a vehicle loan statement", (h) => h.carLoans),
  },
  "sch1A.37": {
    label: "Enhanced deduction for seniors",
    value: (f) => f.deductions.sch1A.line37,
    from: ["1040.11"],
    zeroIf: when("a filer is 65 or older", ({ household: { taxpayer, spouse } }) =>
      [taxpayer, spouse].some((filer) => filer !== undefined && filer.age >= 65),
    ),
  },
} as const satisfies Record<string, LineDefinition>;

export const SCHEDULE_1A_REVISIONS = {
  "1040.7": { printedAs: "1040.7a" },
  "1040.11": { printedAs: "1040.11a" },
  "1040.12": { printedAs: "1040.12e" },
  "1040.13": { printedAs: "1040.13a", alsoFrom: ["1040.13b"] },
  "1040.14": {
    alsoFrom: ["1040.13b"],
    onlyIf: nonZero("1040.13 or 1040.13b", (f) => [f.deductions.line13, f.deductions.sch1A.line38]),
  },
  "1040.27": { printedAs: "1040.27a" },
  "schA.7": { alsoFrom: ["1040.11"] },
  "f6251.4": { alsoFrom: ["sch1A.37"] },
} as const satisfies Record<string, Revision>;
