import { add, excess, notBelowZero } from "../amount.js";
import { capped, entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Form 8960: net investment income tax. */
export function form8960(filing: Filing, { reported, schD, schE, agi }: Income) {
  const { law } = filing;
  const line4c = under(filing, "niit_passive_income", schE.passiveIncome);
  const line8 = add(reported.line2b, reported.line3b, line4c, schE.royalties, schD.gainOrAllowedLoss);
  const line12 = notBelowZero(line8);
  const line15 = excess(agi, law.niitThreshold);
  const line16 = line15.isZero ? line15 : capped(filing, "niit_excess_income", line12, line15);
  const line17 = under(filing, "niit", entered(filing, line16.times(law.niitRate)));
  return { line12, line15, line17 };
}
