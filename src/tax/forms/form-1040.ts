import { add, excess, total } from "../amount.js";
import type { Household } from "../household/index.js";
import { capitalGainWorksheet } from "./capital-gain-worksheet.js";
import { type Deductions, deductions as figureDeductions } from "./deductions.js";
import { dependents as classifyDependents, type Dependents } from "./dependents.js";
import { earnedIncomeCredit } from "./eic-worksheet.js";
import { entered, type Filing } from "./filing.js";
import { form6251 } from "./form-6251.js";
import { form8615 } from "./form-8615.js";
import { type Form8962, form8962 } from "./form-8962.js";
import { income as figureIncome, type Income } from "./income.js";
import { schedule2 } from "./schedule-2.js";
import { foreignTaxCredit, schedule3 } from "./schedule-3.js";
import { additionalChildTaxCredit, childTaxCredit } from "./schedule-8812.js";

/** Lines 16 to 24. */
function taxAndCredits(
  filing: Filing,
  dependents: Dependents,
  income: Income,
  deductions: Deductions,
  f8962: Form8962,
) {
  const worksheet = capitalGainWorksheet(filing, deductions.line15, deductions.gains);
  const ownTax = entered(filing, worksheet.tax);
  const f8615 = form8615(filing, income, deductions, ownTax);
  const line16 = f8615?.line18 ?? ownTax;
  const regularTax = line16.plus(f8962.line29);
  const foreignTax = foreignTaxCredit(filing, regularTax);
  const f6251 = form6251(filing, income, deductions, worksheet, { regularTax, foreignTaxCredit: foreignTax });
  const line17 = f8962.line29.plus(f6251.line11);
  const line18 = line16.plus(line17);
  const sch3 = schedule3(filing, income, line18, foreignTax);
  const sch8812 = childTaxCredit(filing, dependents, income.agi, excess(line18, sch3.line8));
  const line21 = sch8812.line14.plus(sch3.line8);
  const line22 = line18.minus(line21);
  const sch2 = schedule2(filing, income);
  const line24 = line22.plus(sch2.line21);
  return { line16, line17, line18, line21, line22, line24, f6251, f8615, f8962, sch2, sch3, sch8812 };
}

const withheldOn = (forms: readonly { readonly federalWithheld: bigint }[] = []) =>
  total(forms, (form) => form.federalWithheld);

const withheldOnForms1099 = (household: Household) =>
  add(
    withheldOn(household.interest),
    withheldOn(household.dividends),
    withheldOn(household.brokerage),
    withheldOn(household.retirement),
    withheldOn(household.governmentPayments),
    withheldOn(household.socialSecurity),
    withheldOn(household.miscellaneous),
    withheldOn(household.personalPayments),
    total(household.businesses, (business) => withheldOn(business.forms1099Nec).plus(withheldOn(business.forms1099K))),
    total(household.rentals, (rental) => withheldOn(rental.forms1099Misc)),
  );

/** Lines 25 to 37. */
function payments(filing: Filing, dependents: Dependents, income: Income, tax: ReturnType<typeof taxAndCredits>) {
  const { household } = filing;
  const { sch2, sch3, f8962 } = tax;
  const line25a = withheldOn(household.w2s);
  const line25b = entered(filing, withheldOnForms1099(household));
  const line25c = sch2.f8959.line24.plus(withheldOn(household.gambling));
  const line25d = add(line25a, line25b, line25c);
  const line26 = total(household.estimatedPayments, ({ authority, amount }) => (authority === "federal" ? amount : 0n));
  const { line1i, line27 } = earnedIncomeCredit(filing, income, dependents);
  const line28 = additionalChildTaxCredit(filing, dependents, income, tax, line27.plus(sch3.line11));
  const line31 = f8962.line26.plus(sch3.line11);
  const line32 = add(line27, line28, sch3.f8863.line8, line31);
  const line33 = add(line25d, line26, line32);
  const line34 = excess(line33, tax.line24);
  const line37 = excess(tax.line24, line33);
  return { line1i, line25a, line25b, line25c, line25d, line26, line27, line28, line31, line32, line33, line34, line37 };
}

/** Form 1040, with every schedule and worksheet behind it. Lines are named as the forms for 2024 number them. */
export function form1040(filing: Filing) {
  const dependents = classifyDependents(filing);
  const income = figureIncome(filing, dependents);
  const f8962 = form8962(filing, income);
  const deductions = figureDeductions(filing, income, f8962);
  const tax = taxAndCredits(filing, dependents, income, deductions, f8962);
  return { dependents, income, deductions, tax, payments: payments(filing, dependents, income, tax) };
}

export type Forms = ReturnType<typeof form1040>;
