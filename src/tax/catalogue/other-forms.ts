import { total, ZERO } from "../amount.js";
import { has, type LineDefinition, nonZero, when } from "./line.js";

const filesScheduleD = when(
  "the household has a Form 1099-B or a capital loss carryover",
  ({ household }) =>
    household.brokerage.length > 0 || household.shortTermLossCarryover + household.longTermLossCarryover > 0n,
);
const owesAmt = nonZero("1040.17", (f) => [f.tax.f6251.line11]);
const owesMedicareTaxOnEarnings = nonZero("f8959.13", (f) => [f.tax.sch2.f8959.line13]);

/** What the modified adjusted gross income of Form 8582 is made of. */
const PASSIVE_LIMIT_INPUTS = [
  "1040.1z",
  "1040.2b",
  "1040.3b",
  "1040.4b",
  "1040.5b",
  "1040.7",
  "sch1.1",
  "sch1.3",
  "sch1.7",
  "sch1.11",
  "sch1.13",
  "sch1.18",
] as const;

export const OTHER_FORM_LINES = {
  "schA.4": {
    label: "Medical expenses above the floor",
    value: (f) => f.deductions.schA?.line4 ?? ZERO,
    from: ["1040.11"],
    zeroIf: when("the household itemizes and has medical expenses", ({ forms }) =>
      Boolean(forms.deductions.schA?.line1.isPositive),
    ),
  },
  "schA.7": { label: "Taxes paid, after the cap", value: (f) => f.deductions.schA?.line7 ?? ZERO },
  "schA.10": { label: "Interest paid", value: (f) => f.deductions.schA?.line10 ?? ZERO },
  "schA.14": { label: "Gifts to charity", value: (f) => f.deductions.schA?.line14 ?? ZERO, from: ["1040.11"] },
  "schA.17": {
    label: "Total itemized deductions",
    value: (f) => f.deductions.schA?.line17 ?? ZERO,
    from: ["schA.4", "schA.7", "schA.10", "schA.14"],
  },

  "schC.7": { label: "Gross income, of all businesses", value: (f) => total(f.income.schedulesC, (c) => c.line7) },
  "schC.28": { label: "Total expenses, of all businesses", value: (f) => total(f.income.schedulesC, (c) => c.line28) },

  "schD.7": { label: "Net short-term gain or loss", value: (f) => f.income.schD.line7, onlyIf: filesScheduleD },
  "schD.15": { label: "Net long-term gain or loss", value: (f) => f.income.schD.line15, onlyIf: filesScheduleD },
  "schD.16": {
    label: "Net gain or loss, before the loss limit",
    value: (f) => f.income.schD.line16,
    from: ["schD.7", "schD.15"],
    onlyIf: filesScheduleD,
  },

  "schE.26": {
    label: "Rental income or allowed loss",
    value: (f) => f.income.schE.line26,
    from: [...PASSIVE_LIMIT_INPUTS, "schE.32"],
    zeroIf: has("a rental", (h) => h.rentals),
  },
  "schE.32": {
    label: "Partnership and S corporation income or allowed loss",
    value: (f) => f.income.schE.line32,
    zeroIf: has("a Schedule K-1", (h) => h.k1s),
  },

  "schSE.6": {
    label: "Net earnings from self-employment, of the filers who owe the tax",
    value: (f) => total(f.income.schedulesSE, (form) => form.line6),
    from: ["sch1.3"],
  },
  "sch8812.12": {
    label: "Child and other dependent credits after the phase-out",
    value: (f) => f.tax.sch8812.line12,
    from: ["1040.11"],
  },

  "f6251.4": {
    label: "Alternative minimum taxable income",
    value: (f) => f.tax.f6251.line4,
    from: ["1040.11", "1040.12", "1040.14", "sch1.1", "schA.7"],
    onlyIf: owesAmt,
  },
  "f6251.9": {
    label: "Tentative minimum tax",
    value: (f) => f.tax.f6251.line9,
    from: ["1040.3a", "1040.15", "sch3.1", "schD.15", "schD.16", "f6251.4"],
    onlyIf: owesAmt,
  },
  "f8863.7": {
    label: "American opportunity credit after the phase-out",
    value: (f) => f.tax.sch3.f8863.line7,
    from: ["1040.11"],
  },
  "f8863.18": {
    label: "Lifetime learning credit after the phase-out",
    value: (f) => f.tax.sch3.f8863.line18,
    from: ["1040.11"],
  },
  "f8959.7": {
    label: "Additional Medicare Tax on wages",
    value: (f) => f.tax.sch2.f8959.line7,
    onlyIf: owesMedicareTaxOnEarnings,
  },
  "f8959.13": {
    label: "Additional Medicare Tax on self-employment income",
    value: (f) => f.tax.sch2.f8959.line13,
    from: ["schSE.6"],
  },
  "f8960.12": {
    label: "Net investment income",
    value: (f) => f.tax.sch2.f8960.line12,
    from: ["1040.2b", "1040.3b", "1040.7", "schE.26", "schE.32"],
    onlyIf: nonZero("sch2.12", (f) => [f.tax.sch2.f8960.line17]),
  },
} as const satisfies Record<string, LineDefinition>;
