import { usd } from "../amount.js";
import { has, hasTaxAnd, type LineDefinition, nonZero, when } from "./line.js";

/** A little above the highest income at which any year pays the credit. */
const EIC_QUESTION_LIMIT = usd(70_000);

const partlyTaxable = (kind: string, ira: boolean) =>
  when(`box 2a is less than box 1 on a Form 1099-R for ${kind}`, ({ household }) =>
    household.retirement.some((form) => form.ira === ira && form.taxableAmount < form.grossDistribution),
  );

export const FORM_1040_LINES = {
  "1040.1e": { label: "Taxable dependent care benefits", value: (f) => f.income.reported.line1e },
  "1040.1z": { label: "Wages", value: (f) => f.income.reported.line1z, from: ["1040.1e"] },
  "1040.2a": { label: "Tax-exempt interest", value: (f) => f.income.reported.line2a },
  "1040.2b": { label: "Taxable interest", value: (f) => f.income.reported.line2b },
  "1040.3a": { label: "Qualified dividends", value: (f) => f.income.reported.line3a },
  "1040.3b": { label: "Ordinary dividends", value: (f) => f.income.reported.line3b },
  "1040.4a": {
    label: "IRA distributions (all of box 1)",
    value: (f) => f.income.reported.line4a,
    onlyIf: partlyTaxable("an IRA", true),
  },
  "1040.4b": { label: "Taxable IRA distributions", value: (f) => f.income.reported.line4b },
  "1040.5a": {
    label: "Pensions and annuities (all of box 1)",
    value: (f) => f.income.reported.line5a,
    onlyIf: partlyTaxable("a pension", false),
  },
  "1040.5b": { label: "Taxable pensions and annuities", value: (f) => f.income.reported.line5b },
  "1040.6a": { label: "Social Security benefits", value: (f) => f.income.reported.line6a },
  "1040.6b": {
    label: "Taxable Social Security benefits",
    value: (f) => f.income.taxableBenefits,
    from: [
      "1040.1z",
      "1040.2a",
      "1040.2b",
      "1040.3b",
      "1040.4b",
      "1040.5b",
      "1040.6a",
      "1040.7",
      "1040.8",
      "sch1.11",
      "sch1.13",
      "sch1.15",
      "sch1.18",
      "sch1.20",
    ],
    zeroIf: has("a Form SSA-1099", (h) => h.socialSecurity),
  },
  "1040.7": {
    label: "Capital gain or loss (a loss is negative)",
    value: (f) => f.income.schD.gainOrAllowedLoss,
    from: ["schD.16"],
  },
  "1040.8": {
    label: "Additional income from Schedule 1",
    value: (f) => f.income.sch1.line10,
    from: ["sch1.1", "sch1.3", "sch1.5", "sch1.7"],
  },
  "1040.9": {
    label: "Total income",
    value: (f) => f.income.totalIncome,
    from: ["1040.1z", "1040.2b", "1040.3b", "1040.4b", "1040.5b", "1040.6b", "1040.7", "1040.8"],
  },
  "1040.10": {
    label: "Adjustments to income",
    value: (f) => f.income.sch1.line26,
    from: ["sch1.11", "sch1.13", "sch1.15", "sch1.18", "sch1.20", "sch1.21"],
  },
  "1040.11": { label: "Adjusted gross income", value: (f) => f.income.agi, from: ["1040.9", "1040.10"] },
  "1040.12": {
    label: "Standard or itemized deduction",
    value: (f) => f.deductions.line12,
    from: ["1040.1z", "sch1.3", "sch1.15", "schA.17"],
  },
  "1040.13": {
    label: "Qualified business income deduction",
    value: (f) => f.deductions.line13,
    from: ["1040.3a", "1040.11", "1040.12", "sch1.3", "sch1.15", "schD.15", "schD.16", "schE.32"],
    zeroIf: nonZero("sch1.3 or schE.32", (f) => [f.income.sch1.line3, f.income.schE.line32]),
  },
  "1040.14": {
    label: "Total deductions",
    value: (f) => f.deductions.line14,
    from: ["1040.12", "1040.13"],
    onlyIf: nonZero("1040.13", (f) => [f.deductions.line13]),
  },
  "1040.15": {
    label: "Taxable income",
    value: (f) => f.deductions.line15,
    from: ["1040.11", "1040.14"],
    zeroIf: nonZero("1040.11", (f) => [f.income.agi]),
  },
  "1040.16": {
    label: "Tax",
    value: (f) => f.tax.line16,
    from: ["1040.3a", "1040.15", "schD.15", "schD.16"],
    zeroIf: nonZero("1040.15", (f) => [f.deductions.line15]),
  },
  "1040.17": {
    label: "Alternative minimum tax, from Schedule 2",
    value: (f) => f.tax.line17,
    from: ["1040.16", "sch3.1", "f6251.9"],
  },
  "1040.18": {
    label: "Tax before credits",
    value: (f) => f.tax.line18,
    from: ["1040.16", "1040.17"],
    onlyIf: nonZero("1040.17", (f) => [f.tax.line17]),
  },
  "1040.19": {
    label: "Child tax credit and credit for other dependents",
    value: (f) => f.tax.sch8812.line14,
    from: ["1040.18", "1040.20", "sch8812.12"],
    zeroIf: hasTaxAnd("a dependent", (h) => h.dependents),
  },
  "1040.20": {
    label: "Nonrefundable credits from Schedule 3",
    value: (f) => f.tax.sch3.line8,
    from: ["sch3.1", "sch3.2", "sch3.3", "sch3.4", "sch3.6d"],
  },
  "1040.21": {
    label: "Total nonrefundable credits",
    value: (f) => f.tax.line21,
    from: ["1040.19", "1040.20"],
    onlyIf: nonZero("1040.20", (f) => [f.tax.sch3.line8]),
  },
  "1040.22": {
    label: "Tax after credits",
    value: (f) => f.tax.line22,
    from: ["1040.18", "1040.21"],
    onlyIf: nonZero("1040.21", (f) => [f.tax.line21]),
  },
  "1040.23": {
    label: "Other taxes from Schedule 2",
    value: (f) => f.tax.sch2.line21,
    from: ["sch2.4", "sch2.8", "sch2.11", "sch2.12"],
  },
  "1040.24": {
    label: "Total tax",
    value: (f) => f.tax.line24,
    from: ["1040.22", "1040.23"],
    zeroIf: nonZero("1040.16", (f) => [f.tax.line16]),
  },
  "1040.25a": { label: "Income tax withheld on Forms W-2", value: (f) => f.payments.line25a },
  "1040.25b": { label: "Income tax withheld on Forms 1099 and SSA-1099", value: (f) => f.payments.line25b },
  "1040.25c": { label: "Additional Medicare Tax withheld", value: (f) => f.payments.line25c },
  "1040.25d": {
    label: "Total withholding",
    value: (f) => f.payments.line25d,
    from: ["1040.25a", "1040.25b", "1040.25c"],
    onlyIf: nonZero("1040.25b or 1040.25c", (f) => [f.payments.line25b, f.payments.line25c]),
  },
  "1040.26": { label: "Estimated tax payments", value: (f) => f.payments.line26 },
  "1040.27": {
    label: "Earned income credit",
    value: (f) => f.payments.line27,
    from: ["1040.1z", "1040.2a", "1040.2b", "1040.3b", "1040.7", "1040.11", "sch1.3", "sch1.5", "sch1.15"],
    zeroIf: when(
      "the household has a qualifying child, earned income, and adjusted gross income under $70,000",
      ({ forms: { dependents, income } }) =>
        dependents.qualifyingChildren > 0 && income.earnedIncome.isPositive && EIC_QUESTION_LIMIT.exceeds(income.agi),
    ),
  },
  "1040.28": {
    label: "Additional child tax credit",
    value: (f) => f.payments.line28,
    from: ["1040.1z", "1040.19", "1040.27", "1040.31", "sch1.3", "sch1.15", "sch8812.12"],
  },
  "1040.29": {
    label: "Refundable American opportunity credit",
    value: (f) => f.tax.sch3.f8863.line8,
    from: ["f8863.7"],
  },
  "1040.31": { label: "Other payments from Schedule 3", value: (f) => f.payments.line31, from: ["sch3.11"] },
  "1040.32": {
    label: "Refundable credits and other payments",
    value: (f) => f.payments.line32,
    from: ["1040.27", "1040.28", "1040.29", "1040.31"],
  },
  "1040.33": { label: "Total payments", value: (f) => f.payments.line33, from: ["1040.25d", "1040.26", "1040.32"] },
  "1040.34": { label: "Amount overpaid", value: (f) => f.payments.line34, from: ["1040.24", "1040.33"] },
  "1040.37": { label: "Amount owed", value: (f) => f.payments.line37, from: ["1040.24", "1040.33"] },
} as const satisfies Record<string, LineDefinition>;
