import { type Amount, excess, lesser, total, ZERO } from "../amount.js";
import { type CapitalGainWorksheet, taxOnGains } from "./capital-gain-worksheet.js";
import type { Deductions } from "./deductions.js";
import { type Filing, graduated, under } from "./filing.js";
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
  const taxOn = (amount: Amount) => graduated(amount, filing.law.amtRates, filing.law.amtBracketTops);
  const line16 = lesser(line12, regular.line4);
  const line18 = taxOn(line12.minus(line16));
  const line38 = line18.plus(taxOnGains(filing, line16, regular.line5));
  return lesser(line38, taxOn(line12));
}

/** Form 6251: alternative minimum tax. */
export function form6251(
  filing: Filing,
  income: Income,
  deductions: Deductions,
  regular: CapitalGainWorksheet,
  foreignTaxCredit: Amount,
) {
  const { household, law } = filing;
  const line1 = income.agi.minus(deductions.line14);
  const line2a = deductions.schA?.line7 ?? deductions.line12;
  const line2b = income.sch1.line1;
  const bondInterest = total(household.interest, (form) => form.privateActivityInterest);
  const line2g = under(filing, "amt_private_activity_bonds", bondInterest);
  const combined = line1.plus(line2a).minus(line2b).plus(line2g);
  const line4 = combined.plus(separateFilerAddition(filing, combined));
  const reduction = excess(line4, law.amtExemptionStart).times(law.amtPhaseOutRate);
  const line5 = excess(law.amtExemption, under(filing, "amt_exemption_phase_out", reduction));
  const line6 = excess(line4, line5);
  const line7 = taxWithGains(filing, line6, regular);
  const line9 = excess(line7, foreignTaxCredit);
  const line10 = excess(regular.line25, foreignTaxCredit);
  const line11 = under(filing, "amt", excess(line9, line10));
  return { line4, line5, line9, line11 };
}
