import { excess } from "../amount.js";
import type { Filing } from "./filing.js";
import { form8995 } from "./form-8995.js";
import type { Income } from "./income.js";
import { scheduleA } from "./schedule-a.js";
import { standardDeduction } from "./standard-deduction.js";

/** Form 1040, lines 12 to 15. */
export function deductions(filing: Filing, income: Income) {
  const standard = standardDeduction(filing, income);
  const itemized = scheduleA(filing, income.agi);
  const itemizes = filing.applies("itemizing", itemized.line17.exceeds(standard));
  const line12 = itemizes ? itemized.line17 : standard;
  const dividendsAndGains = income.reported.line3a.plus(income.schD.netCapitalGain);
  const qbi = form8995(filing, income, excess(income.agi, line12), dividendsAndGains);
  const line13 = qbi.deduction;
  const line14 = line12.plus(line13);
  const line15 = excess(income.agi, line14);
  return { schA: itemizes ? itemized : undefined, qbi, dividendsAndGains, line12, line13, line14, line15 };
}

export type Deductions = ReturnType<typeof deductions>;
