import { type Amount, add, excess, greater, lesser, ZERO } from "../amount.js";
import { entryFor, type Filing, graduated, under } from "./filing.js";

/** The highest bracket whose rate is below that on section 1250 gain. */
const LAST_LOWER_BRACKET = 3;

/** The part of taxable income that has rates of its own. */
export interface Gains {
  readonly dividends: Amount;
  readonly netCapitalGain: Amount;
  /** Schedule D, lines 18 and 19: parts of the net capital gain. */
  readonly collectibles: Amount;
  readonly depreciation: Amount;
}

export const plainGains = (amount: Amount): Gains => ({
  dividends: amount,
  netCapitalGain: ZERO,
  collectibles: ZERO,
  depreciation: ZERO,
});

/** Where the gains with the lowest rates start: for the room at the lowest rate, and for the room below the highest. */
export interface Stack {
  readonly line14: Amount;
  readonly line21: Amount;
}

/** The tax at each of the three rates on gains that are stacked on other income. Form 6251 stacks them the same way. */
export function taxesOnGains(filing: Filing, gains: Amount, { line14, line21 }: Stack): Amount[] {
  if (gains.isZero) return [];
  const { gainRates, gainBracketTops } = filing.law;
  const lowestRoom = excess(entryFor(gainBracketTops, 0), line14);
  const middleRoom = excess(entryFor(gainBracketTops, 1), line21.plus(lowestRoom));
  const atLowestRate = under(filing, "gain_zero_rate", lesser(gains, lowestRoom));
  const atHighestRate = under(filing, "gain_top_rate", excess(gains, lowestRoom.plus(middleRoom)));
  const parts = [atLowestRate, gains.minus(atLowestRate).minus(atHighestRate), atHighestRate];
  return parts.map((part, bracket) => part.times(entryFor(gainRates, bracket)));
}

/**
 * The Schedule D Tax Worksheet, for line 16. Without 28% or section 1250 gain it gives what the Qualified Dividends and
 * Capital Gain Tax Worksheet does, and with no gains at all the plain tax.
 */
export function capitalGainWorksheet(filing: Filing, line1: Amount, gains: Gains) {
  const { law, arithmetic } = filing;
  const taxOn = (amount: Amount) =>
    arithmetic.incomeTax(amount, (income) => graduated(income, law.ordinaryRates, law.bracketTops));
  const line10 = under(filing, "preferential_rates", gains.dividends.plus(gains.netCapitalGain));
  if (line10.isZero)
    return { line10, line13: ZERO, line14: line1, line21: line1, depreciation: ZERO, tax: taxOn(line1) };

  const collectibles = under(filing, "collectibles_rate", gains.collectibles);
  const depreciation = under(filing, "depreciation_gain_rate", gains.depreciation);
  const line13 = line10.minus(lesser(gains.netCapitalGain, collectibles.plus(depreciation)));
  const line14 = excess(line1, line13);
  const line21 = greater(excess(line1, line10), lesser(line14, entryFor(law.bracketTops, LAST_LOWER_BRACKET)));
  const line23 = lesser(line1, line13);
  const line39 = excess(lesser(gains.netCapitalGain, depreciation), excess(line10.plus(line21), line1));
  const line42 = excess(line1, add(line21, line23, line39));
  const line45 = add(
    ...taxesOnGains(filing, line23, { line14, line21 }),
    line39.times(law.depreciationGainRate),
    line42.times(law.collectiblesRate),
    taxOn(line21),
  );
  return { line10, line13, line14, line21, depreciation, tax: lesser(line45, taxOn(line1)) };
}

export type CapitalGainWorksheet = ReturnType<typeof capitalGainWorksheet>;
