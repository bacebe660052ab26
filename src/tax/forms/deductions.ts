import { add, excess } from "../amount.js";
import type { Gains } from "./capital-gain-worksheet.js";
import type { Filing } from "./filing.js";
import type { Form8962 } from "./form-8962.js";
import { form8995 } from "./form-8995.js";
import type { Income } from "./income.js";
import { schedule1A } from "./schedule-1a.js";
import { scheduleA } from "./schedule-a.js";
import { standardDeduction } from "./standard-deduction.js";

/** Form 1040, lines 12 to 15. */
export function deductions(filing: Filing, income: Income, f8962: Form8962) {
  const { agi, reported, schD } = income;
  const standard = standardDeduction(filing, income);
  const itemized = scheduleA(filing, income, f8962.premiumsBorne);
  const itemizes = filing.applies("itemizing", itemized.line17.exceeds(standard));
  const line12 = itemizes ? itemized.line17 : standard;
  const sch1A = schedule1A(filing, income);
  const { netCapitalGain, line18: collectibles, line19: depreciation } = schD;
  const gains: Gains = { dividends: reported.line3a, netCapitalGain, collectibles, depreciation };
  const qbi = form8995(filing, income, sch1A, excess(agi, line12.plus(sch1A.line38)));
  const line13 = qbi.deduction;
  const line14 = add(line12, line13, sch1A.line38);
  const line15 = excess(agi, line14);
  return { schA: itemizes ? itemized : undefined, sch1A, qbi, gains, line12, line13, line14, line15 };
}

export type Deductions = ReturnType<typeof deductions>;
