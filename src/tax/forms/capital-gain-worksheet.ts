import { type Amount, excess, lesser } from "../amount.js";
import { entryFor, type Filing, graduated, under } from "./filing.js";

/** The tax on gains that are stacked on top of ordinary income. Form 6251 stacks them the same way. */
export function taxOnGains(filing: Filing, gains: Amount, ordinaryIncome: Amount): Amount {
  if (gains.isZero) return gains;
  const { gainRates, gainBracketTops } = filing.law;
  const roomBelow = (bracket: number) => excess(entryFor(gainBracketTops, bracket), ordinaryIncome);
  const atLowestRate = under(filing, "gain_zero_rate", lesser(gains, roomBelow(0)));
  const atHighestRate = under(filing, "gain_top_rate", excess(gains, roomBelow(1)));
  return graduated(gains, gainRates, [atLowestRate, gains.minus(atHighestRate)]);
}

/** The Qualified Dividends and Capital Gain Tax Worksheet, for line 16. With no gains it is the plain tax. */
export function capitalGainWorksheet(filing: Filing, taxableIncome: Amount, dividendsAndGains: Amount) {
  const { law, arithmetic } = filing;
  const taxOn = (amount: Amount) =>
    arithmetic.incomeTax(amount, (income) => graduated(income, law.ordinaryRates, law.bracketTops));
  const line4 = under(filing, "preferential_rates", dividendsAndGains);
  const line5 = excess(taxableIncome, line4);
  const line10 = lesser(taxableIncome, line4);
  const line22 = taxOn(line5);
  const line23 = line22.plus(taxOnGains(filing, line10, line5));
  const line24 = line10.isZero ? line22 : taxOn(taxableIncome);
  return { line4, line5, line25: lesser(line23, line24) };
}

export type CapitalGainWorksheet = ReturnType<typeof capitalGainWorksheet>;
