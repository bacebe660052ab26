import type { Household } from "../../household/index.js";
import type { Cast } from "../cast.js";
import type { Paper } from "../paper.js";
import { form1099G, form1099R, ssa1099 } from "./benefits.js";
import { businessPapers, rentalPapers, scheduleK1 } from "./businesses.js";
import { form1095A, form1099Sa } from "./health.js";
import { form1099Div, form1099Int, lossCarryovers } from "./investments.js";
import { form1099K, form1099Misc, formW2G, gamblingLog } from "./other-income.js";
import { carLoanStatement, form1098, form1098E, form1098T, form5498, form5498Sa } from "./outlays.js";
import {
  careReceipt,
  educatorReceipt,
  estimatedPaymentReceipt,
  giftReceipt,
  medicalStatement,
  propertyTaxReceipt,
} from "./receipts.js";
import { salePapers } from "./sales.js";
import { iraBasisStatement, otherStatements } from "./statements.js";
import { wagePapers } from "./wages.js";

/** Every paper that the household would receive or keep. */
export function papersOf(household: Household, cast: Cast): Paper[] {
  const each = <Item>(items: readonly Item[], paper: (item: Item, cast: Cast) => Paper | Paper[]) =>
    items.flatMap((item) => paper(item, cast));
  return [
    ...each(household.w2s, wagePapers),
    ...each(household.interest, form1099Int),
    ...each(household.dividends, form1099Div),
    ...each(household.brokerage, salePapers),
    ...lossCarryovers(household, cast),
    ...each(household.retirement, (form) => form1099R(form, household, cast)),
    ...each(household.governmentPayments, form1099G),
    ...each(household.socialSecurity, ssa1099),
    ...each(household.businesses, businessPapers),
    ...each(household.k1s, scheduleK1),
    ...each(household.rentals, rentalPapers),
    ...each(household.mortgages, form1098),
    ...each(household.studentLoans, form1098E),
    ...each(household.tuition, form1098T),
    ...each(household.iraContributions, form5498),
    ...each(household.hsas, (hsa) => form5498Sa(hsa, household, cast)),
    ...each(household.gifts, giftReceipt),
    ...each(household.medical, medicalStatement),
    ...each(household.propertyTaxes, propertyTaxReceipt),
    ...each(household.care, careReceipt),
    ...each(household.educatorExpenses, educatorReceipt),
    ...each(household.estimatedPayments, estimatedPaymentReceipt),
    ...each(household.carLoans, carLoanStatement),
    ...each(household.miscellaneous, (form) => form1099Misc(form, cast)),
    ...each(household.personalPayments, (form) => form1099K(form, undefined, cast)),
    ...each(household.gambling, formW2G),
    ...gamblingLog(household, cast),
    ...each(household.marketplace, form1095A),
    ...each(household.hsaDistributions, form1099Sa),
    ...each(household.iraBasis, iraBasisStatement),
    ...otherStatements(household, cast),
  ];
}
