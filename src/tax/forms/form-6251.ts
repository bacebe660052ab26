import { type Amount, add, excess, lesser, total, ZERO } from "../amount.js";
import { type CapitalGainWorksheet, taxesOnGains } from "./capital-gain-worksheet.js";
import type { Deductions } from "./deductions.js";
import { entered, type Filing, graduated, under } from "./filing.js";
import type { Income } from "./income.js";

/** Past the end of the exemption's phase-out, a separate filer adds up to the exemption again. */
function separateFilerAddition(filing: Filing, income: Amount): Amount {
  const { household, law } = filing;
  if (household.status !== "separate") return ZERO;
  const reduction = excess(income, law.amtExemptionStart).times(law.amtPhaseOutRate);
  return under(filing, "amt_separate", lesser(excess(reduction, law.amtExemption), law.amtExemption));
}

/** Part III: gains keep their own rates, in the brackets that the regular tax gave them. */
function taxWithGains(filing: Filing, line12: Amount, regular: CapitalGainWorksheet): Amount {
  if (line12.isZero) return ZERO;
  const { law } = filing;
  const taxOn = (amount: Amount) => entered(filing, graduated(amount, law.amtRates, law.amtBracketTops));
  const line15 = lesser(regular.line13.plus(regular.depreciation), regular.line10);
  const line16 = lesser(line12, line15);
  const line22 = lesser(line12, regular.line13);
  const line37 = line16.minus(line22).times(law.depreciationGainRate);
  const onGains = total([...taxesOnGains(filing, line22, regular), line37], (tax) => entered(filing, tax));
  const line38 = taxOn(line12.minus(line16)).plus(onGains);
  return line16.isZero ? line38 : lesser(line38, taxOn(line12));
}

/** Form 6251: alternative minimum tax. `regularTax` is line 16 of Form 1040, with any repaid premium tax credit. */
export function form6251(
  filing: Filing,
  income: Income,
  deductions: Deductions,
  worksheet: CapitalGainWorksheet,
  { regularTax, foreignTaxCredit }: { readonly regularTax: Amount; readonly foreignTaxCredit: Amount },
) {
  const { household, law } = filing;
  const line1 = income.agi
    .minus(deductions.line14)
    .plus(under(filing, "amt_senior_deduction", deductions.sch1A.line37));
  const line2a = deductions.schA?.line7 ?? deductions.line12;
  const line2b = income.sch1.other.line1;
  const bondInterest = total(household.interest, (form) => form.privateActivityInterest);
  const line2g = under(filing, "amt_private_activity_bonds", bondInterest);
  const combined = add(line1, line2a, line2g).minus(line2b);
  const line4 = entered(filing, combined.plus(separateFilerAddition(filing, combined)));
  const reduction = excess(line4, law.amtExemptionStart).times(law.amtPhaseOutRate);
  const line5 = entered(filing, excess(law.amtExemption, under(filing, "amt_exemption_phase_out", reduction)));
  const line7 = taxWithGains(filing, excess(line4, line5), worksheet);
  const line9 = excess(line7, foreignTaxCredit);
  const line10 = excess(regularTax, foreignTaxCredit);
  const line11 = under(filing, "amt", excess(line9, line10));
  return { line4, line5, line9, line11 };
}
