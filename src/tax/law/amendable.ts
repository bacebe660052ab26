import type { Law } from "./index.js";

export interface Wording {
  readonly heading: string;
  /** Follows "The". `#` stands for the number of the entry, from 1. */
  readonly subject: string | readonly string[];
  /** Settles how far the change reaches, where a reader could doubt it. */
  readonly note?: string;
}

/** The provisions that an Act may amend, in the order of a statute's sections, and the fixed words for each. */
export const AMENDABLE = {
  ordinaryRates: { heading: "Income tax rates", subject: "rate of income tax in bracket #" },
  bracketTops: { heading: "Income tax brackets", subject: "upper limit of income tax bracket #" },
  gainRates: {
    heading: "Capital gain rates",
    subject: "rate of tax in capital gain bracket #",
    note: "These rates apply to qualified dividends too, and in figuring the alternative minimum tax.",
  },
  gainBracketTops: {
    heading: "Capital gain brackets",
    subject: "upper limit of capital gain bracket #",
    note: "These limits apply in figuring the alternative minimum tax too.",
  },
  capitalLossLimit: { heading: "Capital losses", subject: "limit on a net capital loss" },
  benefitsBase: { heading: "Social Security base amount", subject: "base amount of Social Security taxation" },
  benefitsAdjustedBase: {
    heading: "Social Security adjusted base amount",
    subject: "adjusted base amount of Social Security taxation",
    note: "Line 10 of the Social Security Benefits Worksheet is the adjusted base amount less the base amount. Both stay zero for a separate filer who lived with the spouse.",
  },
  standardDeduction: {
    heading: "Standard deduction",
    subject: "basic standard deduction",
    note: "It is also the most that a dependent's basic standard deduction can be.",
  },
  agedOrBlindAddition: { heading: "Age and blindness", subject: "additional standard deduction" },
  medicalFloorRate: { heading: "Medical expenses", subject: "floor on medical expenses" },
  saltCap: { heading: "State and local taxes", subject: "cap on state and local taxes" },
  qbiRate: {
    heading: "Qualified business income",
    subject: "rate of the qualified business income deduction",
    note: "This rate applies to business income, to section 199A dividends, and in the limit by taxable income.",
  },
  childCredit: { heading: "Child tax credit", subject: "child tax credit per child" },
  otherDependentCredit: { heading: "Other dependents", subject: "credit per other dependent" },
  childCreditStart: { heading: "Child tax credit phase-out", subject: "phase-out threshold of the child tax credit" },
  refundableChildCredit: {
    heading: "Additional child tax credit",
    subject: "limit per child on the additional child tax credit",
    note: "Part II-B of Schedule 8812 still applies exactly when there are three or more qualifying children.",
  },
  refundableChildCreditRate: {
    heading: "Additional child tax credit phase-in",
    subject: "phase-in rate of the additional child tax credit",
  },
  eicMaximums: {
    heading: "Earned income credit",
    subject: [
      "maximum earned income credit with no child",
      "maximum earned income credit with one child",
      "maximum earned income credit with two children",
      "maximum earned income credit with three or more children",
    ],
    note: "The credit's rates and phase-out starts do not change, so it reaches its maximum, and runs out, at other incomes.",
  },
  additionalMedicareThreshold: {
    heading: "Additional Medicare Tax",
    subject: "threshold of the Additional Medicare Tax",
    note: "What employers must withhold does not change.",
  },
  niitRate: { heading: "Net investment income tax rate", subject: "rate of the net investment income tax" },
  niitThreshold: {
    heading: "Net investment income tax threshold",
    subject: "threshold of the net investment income tax",
  },
} as const satisfies Partial<Record<keyof Law, Wording>>;

export type AmendableId = keyof typeof AMENDABLE;
