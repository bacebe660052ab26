import { InputError } from "../../core/errors.js";
import { add, excess, total } from "../amount.js";
import { capitalGainWorksheet } from "./capital-gain-worksheet.js";
import { type Deductions, deductions as figureDeductions } from "./deductions.js";
import { dependents as classifyDependents, type Dependents } from "./dependents.js";
import { earnedIncomeCredit } from "./eic-worksheet.js";
import type { Filing } from "./filing.js";
import { form6251 } from "./form-6251.js";
import { income as figureIncome, type Income } from "./income.js";
import { schedule2 } from "./schedule-2.js";
import { foreignTaxCredit, schedule3 } from "./schedule-3.js";
import { additionalChildTaxCredit, childTaxCredit, unrefundedPayrollTax } from "./schedule-8812.js";

/** Form 8615 needs the parents' return. */
function refuseKiddieTax({ household, law }: Filing, income: Income, { line15 }: Deductions): void {
  const { age, fullTimeStudent } = household.taxpayer;
  const isSupported = household.claimedAsDependent && age < (fullTimeStudent ? law.studentAge : law.childAge);
  if (household.status === "joint" || !(isSupported || age < law.adultAge) || line15.isZero) return;
  const unearned = income.totalIncome.minus(income.earnedIncome).minus(income.sch1.line15);
  if (unearned.exceeds(law.kiddieTaxThreshold)) {
    throw new InputError("taxpayer.age: the tax on a child's unearned income (Form 8615) is not supported");
  }
}

/** Lines 16 to 24. */
function taxAndCredits(filing: Filing, dependents: Dependents, income: Income, deductions: Deductions) {
  const regular = capitalGainWorksheet(filing, deductions.line15, deductions.dividendsAndGains);
  const line16 = regular.line25;
  const foreignTax = foreignTaxCredit(filing, line16);
  const f6251 = form6251(filing, income, deductions, regular, foreignTax);
  const line18 = line16.plus(f6251.line11);
  const sch3 = schedule3(filing, income, line18, foreignTax);
  const sch8812 = childTaxCredit(filing, dependents, income.agi, excess(line18, sch3.line8));
  const line21 = sch8812.line14.plus(sch3.line8);
  const line22 = line18.minus(line21);
  const sch2 = schedule2(filing, income);
  const line24 = line22.plus(sch2.line21);
  return { line16, line18, line21, line22, line24, f6251, sch2, sch3, sch8812 };
}

/** Lines 25 to 37. */
function payments(filing: Filing, dependents: Dependents, income: Income, tax: ReturnType<typeof taxAndCredits>) {
  const { household } = filing;
  const { sch2, sch3, sch8812 } = tax;
  const forms1099 = [
    ...household.interest,
    ...household.dividends,
    ...household.brokerage,
    ...household.retirement,
    ...household.governmentPayments,
    ...household.socialSecurity,
    ...household.businesses.flatMap((business) => business.forms1099Nec),
  ];
  const line25a = total(household.w2s, (w2) => w2.federalWithheld);
  const line25b = total(forms1099, (form) => form.federalWithheld);
  const line25d = add(line25a, line25b, sch2.f8959.line24);
  const line26 = total(household.estimatedPayments, ({ authority, amount }) => (authority === "federal" ? amount : 0n));
  const line27 = earnedIncomeCredit(filing, income, dependents);
  const payrollTax = unrefundedPayrollTax(filing, income, sch2.f8959, line27.plus(sch3.line11));
  const line28 = additionalChildTaxCredit(filing, dependents, sch8812, income.earnedIncome, payrollTax);
  const line32 = add(line27, line28, sch3.f8863.line8, sch3.line11);
  const line33 = add(line25d, line26, line32);
  const line34 = excess(line33, tax.line24);
  const line37 = excess(tax.line24, line33);
  return { line25a, line25b, line25d, line26, line27, line28, line32, line33, line34, line37 };
}

/** Form 1040, with every schedule and worksheet behind it. */
export function form1040(filing: Filing) {
  const dependents = classifyDependents(filing);
  const income = figureIncome(filing, dependents);
  const deductions = figureDeductions(filing, income);
  refuseKiddieTax(filing, income, deductions);
  const tax = taxAndCredits(filing, dependents, income, deductions);
  return { dependents, income, deductions, tax, payments: payments(filing, dependents, income, tax) };
}

export type Forms = ReturnType<typeof form1040>;
