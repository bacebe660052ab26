/** The documents that report income. Each record is one form, and the comments give its box numbers. */
import type { Owner } from "./people.js";

export type Cents = bigint;

export interface Owned {
  readonly owner: Owner;
}

export interface W2 extends Owned {
  readonly wages: Cents; // 1
  readonly federalWithheld: Cents; // 2
  readonly socialSecurityWages: Cents; // 3
  readonly socialSecurityTax: Cents; // 4
  readonly medicareWages: Cents; // 5
  readonly medicareTax: Cents; // 6
  readonly dependentCareBenefits: Cents; // 10
  readonly electiveDeferrals: Cents; // 12, code D
  readonly employerHsa: Cents; // 12, code W
  readonly retirementPlan: boolean; // 13
  readonly stateWithheld: Cents; // 17
  readonly localWithheld: Cents; // 19
}

export interface Form1099Int extends Owned {
  readonly interest: Cents; // 1
  readonly earlyWithdrawalPenalty: Cents; // 2
  readonly treasuryInterest: Cents; // 3, not part of box 1
  readonly federalWithheld: Cents; // 4
  readonly foreignTax: Cents; // 6
  readonly taxExemptInterest: Cents; // 8
  readonly privateActivityInterest: Cents; // 9, part of box 8
}

export interface Form1099Div extends Owned {
  readonly ordinaryDividends: Cents; // 1a
  readonly qualifiedDividends: Cents; // 1b, part of box 1a
  readonly capitalGainDistributions: Cents; // 2a
  readonly federalWithheld: Cents; // 4
  readonly section199aDividends: Cents; // 5, part of box 1a
  readonly foreignTax: Cents; // 7
  readonly exemptInterestDividends: Cents; // 12
}

/** Dates are YYYY-MM-DD. */
export interface Lot {
  readonly acquired: string; // 1b
  readonly sold: string; // 1c
  readonly proceeds: Cents; // 1d
  readonly basis: Cents; // 1e
  readonly washSaleDisallowed: Cents; // 1g
}

export interface Form1099B extends Owned {
  readonly lots: readonly Lot[];
  readonly federalWithheld: Cents; // 4
}

/** Early, early with an exception, death, normal, direct rollover. */
export const DISTRIBUTION_CODES = ["1", "2", "4", "7", "G"] as const;

export interface Form1099R extends Owned {
  readonly grossDistribution: Cents; // 1
  readonly taxableAmount: Cents; // 2a
  readonly federalWithheld: Cents; // 4
  readonly code: (typeof DISTRIBUTION_CODES)[number]; // 7
  readonly ira: boolean; // 7, IRA/SEP/SIMPLE
  readonly stateWithheld: Cents; // 14
}

export interface Form1099G extends Owned {
  readonly unemployment: Cents; // 1
  readonly stateRefund: Cents; // 2
  readonly federalWithheld: Cents; // 4
}

export interface Ssa1099 extends Owned {
  readonly netBenefits: Cents; // 5
  readonly federalWithheld: Cents; // 6
  readonly medicarePremiums: Cents; // in the description of box 3
}

export interface Form1099Nec {
  readonly compensation: Cents; // 1
  readonly federalWithheld: Cents; // 4
}

export interface Expense<Category> {
  readonly category: Category;
  /** As paid, before any limit. */
  readonly amount: Cents;
}

export const BUSINESS_EXPENSES = [
  "advertising",
  "contract_labor",
  "depreciation",
  "insurance",
  "legal",
  "office",
  "rent",
  "repairs",
  "supplies",
  "taxes",
  "travel",
  "meals",
  "utilities",
  "wages",
  "other",
] as const;

/** The books of one sole proprietorship. Its `wages` expense is also its W-2 wages for the QBI deduction. */
export interface Business extends Owned {
  readonly forms1099Nec: readonly Form1099Nec[];
  /** Receipts that are on no Form 1099-NEC. */
  readonly otherReceipts: Cents;
  readonly returnsAndAllowances: Cents;
  readonly costOfGoodsSold: Cents;
  readonly expenses: readonly Expense<(typeof BUSINESS_EXPENSES)[number]>[];
  /** The unadjusted basis of its qualified property. */
  readonly ubia: Cents;
  /** A specified service trade or business. */
  readonly sstb: boolean;
}

export const ENTITIES = ["partnership", "s_corporation"] as const;

export interface ScheduleK1 extends Owned {
  readonly entity: (typeof ENTITIES)[number];
  readonly ordinaryIncome: Cents; // 1, negative for a loss; also the qualified business income
  readonly guaranteedPayments: Cents; // 4a, partnerships only
  readonly selfEmploymentEarnings: Cents; // 14, code A, partnerships only; includes box 4a
  /** The owner does not materially participate. */
  readonly passive: boolean;
  readonly w2Wages: Cents; // section 199A statement
  readonly ubia: Cents; // section 199A statement
  readonly sstb: boolean; // section 199A statement
}

export const RENTAL_EXPENSES = [
  "advertising",
  "cleaning",
  "insurance",
  "management",
  "mortgage_interest",
  "repairs",
  "taxes",
  "utilities",
  "depreciation",
  "other",
] as const;

/** The books of one rented property. */
export interface Rental extends Owned {
  readonly rents: Cents;
  readonly expenses: readonly Expense<(typeof RENTAL_EXPENSES)[number]>[];
  readonly activeParticipation: boolean;
}
