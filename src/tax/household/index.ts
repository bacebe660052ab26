import type * as Income from "./income.js";
import type * as Outlays from "./outlays.js";
import type { Dependent, Filer, FilingStatus } from "./people.js";

export * from "./income.js";
export * from "./outlays.js";
export * from "./people.js";

/** Everything that one return is computed from. It holds no names or other identities. */
export interface Household {
  readonly status: FilingStatus;
  readonly taxpayer: Filer;
  /** On a joint return, and on no other. */
  readonly spouse?: Filer | undefined;
  readonly dependents: readonly Dependent[];
  /** Someone else can claim the taxpayer. */
  readonly claimedAsDependent: boolean;
  /** Separate filers only. True is all year; false is at no time in the year. */
  readonly livedWithSpouse: boolean;
  /** Separate filers only. */
  readonly spouseItemizes: boolean;
  /** Last year's itemized deductions gave a full tax benefit, so a state refund is income. */
  readonly itemizedLastYear: boolean;
  /** Capital losses carried over from last year, as positive amounts. */
  readonly shortTermLossCarryover: Income.Cents;
  readonly longTermLossCarryover: Income.Cents;

  readonly w2s: readonly Income.W2[];
  readonly interest: readonly Income.Form1099Int[];
  readonly dividends: readonly Income.Form1099Div[];
  readonly brokerage: readonly Income.Form1099B[];
  readonly retirement: readonly Income.Form1099R[];
  readonly governmentPayments: readonly Income.Form1099G[];
  readonly socialSecurity: readonly Income.Ssa1099[];
  readonly businesses: readonly Income.Business[];
  readonly k1s: readonly Income.ScheduleK1[];
  readonly rentals: readonly Income.Rental[];

  readonly mortgages: readonly Outlays.Form1098[];
  readonly studentLoans: readonly Outlays.Form1098E[];
  readonly tuition: readonly Outlays.Form1098T[];
  readonly iraContributions: readonly Outlays.Form5498[];
  readonly hsas: readonly Outlays.Hsa[];
  readonly gifts: readonly Outlays.Gift[];
  readonly medical: readonly Outlays.MedicalBill[];
  readonly propertyTaxes: readonly Outlays.PropertyTaxBill[];
  readonly care: readonly Outlays.CareReceipt[];
  readonly educatorExpenses: readonly Outlays.EducatorExpense[];
  readonly estimatedPayments: readonly Outlays.EstimatedPayment[];
}

/** No dependents, special circumstances or documents: spread it, then add the status and the people. */
export const BLANK_HOUSEHOLD: Omit<Household, "status" | "taxpayer"> = {
  dependents: [],
  claimedAsDependent: false,
  livedWithSpouse: false,
  spouseItemizes: false,
  itemizedLastYear: false,
  shortTermLossCarryover: 0n,
  longTermLossCarryover: 0n,
  w2s: [],
  interest: [],
  dividends: [],
  brokerage: [],
  retirement: [],
  governmentPayments: [],
  socialSecurity: [],
  businesses: [],
  k1s: [],
  rentals: [],
  mortgages: [],
  studentLoans: [],
  tuition: [],
  iraContributions: [],
  hsas: [],
  gifts: [],
  medical: [],
  propertyTaxes: [],
  care: [],
  educatorExpenses: [],
  estimatedPayments: [],
};
