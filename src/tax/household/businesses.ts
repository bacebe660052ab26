/** The books of businesses and rentals, and the forms that come with them. Comments give box numbers. */
import type { Owned } from "./income.js";
import type { Cents } from "./people.js";

export interface Form1099Nec {
  readonly compensation: Cents; // 1
  readonly federalWithheld: Cents; // 4
}

export interface Form1099K {
  readonly grossAmount: Cents; // 1a
  readonly federalWithheld: Cents; // 4
  /** The part of box 1a that a Form 1099-NEC reports too. */
  readonly alsoOn1099Nec: Cents;
}

export const OFFICE_METHODS = ["simplified", "actual"] as const;

/** Used for the business all year, and since an earlier year. Costs are those of the whole home, for Form 8829. */
export interface HomeOffice {
  readonly method: (typeof OFFICE_METHODS)[number];
  /** In square feet. */
  readonly officeArea: number;
  readonly homeArea: number;
  /** These two are also among the household's mortgages and property taxes. */
  readonly mortgageInterest: Cents;
  readonly realEstateTaxes: Cents;
  /** Rent, insurance, utilities and repairs. */
  readonly operatingExpenses: Cents;
  /** Spent on the office alone. */
  readonly directExpenses: Cents;
  /** Of the building, without the land: the lesser of its cost and its value when the office opened. */
  readonly buildingBasis: Cents;
  /** Lines 43 and 44 of last year's form. */
  readonly operatingCarryover: Cents;
  readonly depreciationCarryover: Cents;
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
  readonly forms1099K?: readonly Form1099K[] | undefined;
  /** Receipts that are on no Form 1099. */
  readonly otherReceipts: Cents;
  readonly returnsAndAllowances: Cents;
  readonly costOfGoodsSold: Cents;
  readonly expenses: readonly Expense<(typeof BUSINESS_EXPENSES)[number]>[];
  /** The unadjusted basis of its qualified property. */
  readonly ubia: Cents;
  /** A specified service trade or business. */
  readonly sstb: boolean;
  readonly homeOffice?: HomeOffice | undefined;
  /** The owner's, for months without an employer's plan. Not among the expenses or the medical bills. */
  readonly healthPremiums?: Cents | undefined;
  /** For the owner. Not among the expenses. */
  readonly sepContribution?: Cents | undefined;
  /** The part of the receipts that counts on Schedule 1-A. */
  readonly qualifiedTips?: Cents | undefined;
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
  /** Passive losses that earlier years did not allow, as a positive amount. */
  readonly suspendedLoss?: Cents | undefined;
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
  /** Rents that are on no Form 1099-MISC. */
  readonly rents: Cents;
  /** Boxes 1 and 4. */
  readonly forms1099Misc?: readonly { readonly rents: Cents; readonly federalWithheld: Cents }[] | undefined;
  readonly expenses: readonly Expense<(typeof RENTAL_EXPENSES)[number]>[];
  readonly activeParticipation: boolean;
  /** Passive losses that earlier years did not allow, as a positive amount. */
  readonly suspendedLoss?: Cents | undefined;
}
