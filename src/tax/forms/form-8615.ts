import { InputError } from "../../core/errors.js";
import { type Amount, add, cents, excess, greater, lesser, ratio } from "../amount.js";
import type { ParentsReturn } from "../household/index.js";
import { figuresFor } from "../law/figures.js";
import { capitalGainWorksheet, plainGains } from "./capital-gain-worksheet.js";
import type { Deductions } from "./deductions.js";
import { entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Someone else's dependent is taken not to have earned half of their own support. */
function isChild({ household, law }: Filing): boolean {
  const { age, fullTimeStudent } = household.taxpayer;
  const isSupported = household.claimedAsDependent && age < (fullTimeStudent ? law.studentAge : law.childAge);
  return household.status !== "joint" && (isSupported || age < law.adultAge);
}

const taxOn = (filing: Filing, amount: Amount, gains: Amount): Amount =>
  entered(filing, capitalGainWorksheet(filing, amount, plainGains(gains)).tax);

/** Part II: the child's share of what the children's income adds to the parent's tax. */
function atParentsRates(filing: Filing, parent: ParentsReturn, line5: Amount, gainsOnLine5: Amount): Amount {
  const parents = { ...filing, law: figuresFor(filing.wholeLaw, parent.status) };
  const line6 = cents(parent.taxableIncome);
  const line7 = under(filing, "kiddie_tax_siblings", cents(parent.otherChildrensIncome));
  const gains = cents(parent.dividendsAndGains);
  const line9 = taxOn(parents, add(line5, line6, line7), gains.plus(gainsOnLine5));
  const line11 = excess(line9, taxOn(parents, line6, gains));
  return entered(filing, line11.times(ratio(line5, line5.plus(line7))));
}

/** Form 8615: the tax of a child with unearned income. Undefined for anyone who does not file it. */
export function form8615(filing: Filing, income: Income, deductions: Deductions, line17: Amount) {
  const { household, law } = filing;
  const { line12, line15: line4, gains } = deductions;
  if (!isChild(filing) || line4.isZero) return undefined;
  const { totalIncome, earnedIncome, agi, sch1 } = income;
  const line1 = earnedIncome.isZero ? agi : totalIncome.minus(add(earnedIncome, sch1.line15, sch1.fixed.line18));
  const line3 = excess(line1, law.kiddieTaxThreshold);
  if (line3.isZero) return undefined;
  if (!household.parent)
    throw new InputError("parent: is required for the tax on a child's unearned income (Form 8615)");
  if (gains.collectibles.plus(gains.depreciation).isPositive) {
    throw new InputError("parent: Form 8615 with 28% or section 1250 gain is not supported");
  }

  // Line 5 Worksheets 1 and 3: the gains bear their share of the threshold, or else of the deduction.
  const line5 = lesser(line3, line4);
  const allGains = gains.dividends.plus(gains.netCapitalGain);
  const untaxedShare = line3.exceeds(line5) ? ratio(line12, agi) : ratio(law.kiddieTaxThreshold, line1);
  const gainsOnLine5 = lesser(excess(allGains, allGains.times(untaxedShare)), line5);
  const line13 = atParentsRates(filing, household.parent, line5, gainsOnLine5);
  const line15 = taxOn(filing, line4.minus(line5), allGains.minus(gainsOnLine5));
  const line16 = line13.plus(line15);
  return { line5, line13, line18: filing.applies("kiddie_tax", true) ? greater(line16, line17) : line17 };
}
