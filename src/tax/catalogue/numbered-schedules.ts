import { has, hasTaxAnd, type LineDefinition, when } from "./line.js";

const INCOME_BUT_BENEFITS = ["1040.1z", "1040.2b", "1040.3b", "1040.4b", "1040.5b", "1040.7", "1040.8"] as const;
const EARLIER_ADJUSTMENTS = ["sch1.11", "sch1.13", "sch1.15", "sch1.18"] as const;

export const NUMBERED_SCHEDULE_LINES = {
  "sch1.1": { label: "Taxable state tax refunds", value: (f) => f.income.sch1.other.line1 },
  "sch1.3": {
    label: "Business income or loss",
    value: (f) => f.income.sch1.line3,
    from: ["schC.7", "schC.28"],
  },
  "sch1.5": {
    label: "Rentals, partnerships and S corporations",
    value: (f) => f.income.schE.line41,
    from: ["schE.26", "schE.32"],
  },
  "sch1.7": { label: "Unemployment compensation", value: (f) => f.income.sch1.other.line7 },
  "sch1.11": { label: "Educator expenses", value: (f) => f.income.sch1.fixed.line11 },
  "sch1.13": { label: "Health savings account deduction", value: (f) => f.income.sch1.fixed.line13 },
  "sch1.15": { label: "Deductible part of self-employment tax", value: (f) => f.income.sch1.line15, from: ["sch2.4"] },
  "sch1.18": { label: "Penalty on early withdrawal of savings", value: (f) => f.income.sch1.fixed.line18 },
  "sch1.20": {
    label: "IRA deduction",
    value: (f) => f.income.sch1.line20,
    from: [...INCOME_BUT_BENEFITS, "1040.2a", "1040.6a", ...EARLIER_ADJUSTMENTS],
    zeroIf: has("a traditional IRA contribution", (h) =>
      h.iraContributions.filter((form) => form.traditionalContributions > 0n),
    ),
  },
  "sch1.21": {
    label: "Student loan interest deduction",
    value: (f) => f.income.sch1.line21,
    from: ["1040.9", ...EARLIER_ADJUSTMENTS, "sch1.20"],
    zeroIf: has("a Form 1098-E", (h) => h.studentLoans),
  },

  "sch2.4": {
    label: "Self-employment tax",
    value: (f) => f.tax.sch2.line4,
    from: ["schSE.6"],
    zeroIf: when("a filer has a profit from self-employment", ({ forms }) =>
      forms.income.schedulesSE.some((form) => form.line3.isPositive),
    ),
  },
  "sch2.8": { label: "Additional tax on early distributions", value: (f) => f.tax.sch2.line8 },
  "sch2.11": {
    label: "Additional Medicare Tax",
    value: (f) => f.tax.sch2.f8959.line18,
    from: ["f8959.7", "f8959.13"],
  },
  "sch2.12": {
    label: "Net investment income tax",
    value: (f) => f.tax.sch2.f8960.line17,
    from: ["1040.11", "f8960.12"],
  },

  "sch3.1": { label: "Foreign tax credit", value: (f) => f.tax.sch3.line1, from: ["1040.16"] },
  "sch3.2": {
    label: "Credit for child and dependent care expenses",
    value: (f) => f.tax.sch3.line2,
    from: ["1040.1z", "1040.11", "1040.18", "sch1.3", "sch1.15", "sch3.1"],
    zeroIf: hasTaxAnd("a care receipt", (h) => h.care),
  },
  "sch3.3": {
    label: "Nonrefundable education credits",
    value: (f) => f.tax.sch3.line3,
    from: ["1040.18", "1040.29", "sch3.1", "sch3.2", "sch3.6d", "f8863.7", "f8863.18"],
    zeroIf: hasTaxAnd("a Form 1098-T", (h) => h.tuition),
  },
  "sch3.4": {
    label: "Retirement savings contributions credit",
    value: (f) => f.tax.sch3.line4,
    from: ["1040.11", "1040.18", "sch3.1", "sch3.2", "sch3.3", "sch3.6d"],
  },
  "sch3.6d": {
    label: "Credit for the elderly",
    value: (f) => f.tax.sch3.line6d,
    from: ["1040.6a", "1040.6b", "1040.11", "1040.18", "sch3.1", "sch3.2"],
  },
  "sch3.11": { label: "Excess Social Security tax withheld", value: (f) => f.tax.sch3.line11 },
} as const satisfies Record<string, LineDefinition>;
