import { type Amount, excess, HALF, lesser, ZERO } from "../amount.js";
import { capped, cohabitsSeparately, entered, type Filing, under } from "./filing.js";

/**
 * The Social Security Benefits Worksheet, for line 6b.
 * `otherIncome` includes tax-exempt interest, and is net of Schedule 1, lines 11 to 20.
 */
export function taxableBenefits(filing: Filing, benefits: Amount, otherIncome: Amount): Amount {
  if (!benefits.isPositive) return ZERO;
  const { law } = filing;
  const hasNoBase = filing.applies("benefits_separate", cohabitsSeparately(filing));
  const line7 = benefits.times(HALF).plus(otherIncome);
  const line8 = hasNoBase ? ZERO : under(filing, "benefits_base", law.benefitsBase);
  const line9 = excess(line7, line8);
  const line10 = hasNoBase ? ZERO : law.benefitsAdjustedBase.minus(law.benefitsBase);
  const line11 = under(filing, "benefits_second_tier", excess(line9, line10));
  const line13 = lesser(line9, line10).times(law.benefitsLowerRate);
  const line14 = lesser(benefits.times(law.benefitsLowerRate), line13);
  const line16 = line14.plus(line11.times(law.benefitsUpperRate));
  const line17 = benefits.times(law.benefitsUpperRate);
  return entered(filing, capped(filing, "benefits_ceiling", line16, line17));
}
