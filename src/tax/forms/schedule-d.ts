import { max, min } from "../../core/money.js";
import { type Amount, cents, excess, lesser, lossIn, notBelowZero, total, ZERO } from "../amount.js";
import { isDated, type Lot } from "../household/index.js";
import { capped, type Filing, under } from "./filing.js";

/** Held for more than a year. A year from the last day of February ends on the last day of February. */
function isLongTerm(lot: Lot): boolean {
  const { acquired, sold, term } = lot;
  if (!isDated(lot)) return term !== "short";
  const anniversary = `${Number(acquired.slice(0, 4)) + 1}${acquired.slice(4).replace("-02-28", "-02-29")}`;
  return sold > anniversary;
}

/** Lines 18 and 19, from the 28% Rate Gain and the Unrecaptured Section 1250 Gain Worksheets. */
function specialGains(filing: Filing, collectibleLots: Amount, losses: Amount) {
  const { dividends } = filing.household;
  const collectibles = collectibleLots.plus(total(dividends, (form) => form.collectiblesGain));
  const net = collectibles.minus(under(filing, "special_gain_losses", losses));
  return {
    line18: notBelowZero(net),
    line19: excess(
      total(dividends, (form) => form.section1250Gain),
      lossIn(net),
    ),
  };
}

/** Schedule D, with Form 8949: capital gains and losses. */
export function scheduleD(filing: Filing) {
  const { household, law } = filing;
  const sums = { short: 0n, long: 0n, collectibles: 0n, discount: 0n };
  for (const { lots } of household.brokerage) {
    for (const lot of lots) {
      const { proceeds, basis, washSaleDisallowed, marketDiscount = 0n } = lot;
      // The discount that a bond has accrued is interest, as far as the sale made a gain.
      const discount = filing.applies("market_discount", marketDiscount > 0n)
        ? min(marketDiscount, max(0n, proceeds - basis))
        : 0n;
      const disallowed = filing.applies("wash_sale", washSaleDisallowed > 0n) ? washSaleDisallowed : 0n;
      const gain = proceeds - basis + disallowed - discount;
      const isLong = filing.applies("holding_period", isLongTerm(lot));
      sums[isLong ? "long" : "short"] += gain;
      sums.discount += discount;
      if (isLong && lot.collectible) sums.collectibles += gain;
    }
  }

  const line6 = under(filing, "capital_loss_carryover", cents(household.shortTermLossCarryover));
  const line7 = cents(sums.short).minus(line6);
  const line13 = total(household.dividends, (form) => form.capitalGainDistributions);
  const line14 = under(filing, "capital_loss_carryover", cents(household.longTermLossCarryover));
  const line15 = cents(sums.long).plus(line13).minus(line14);
  const line16 = line7.plus(line15);
  const line21 = capped(filing, "capital_loss_limit", lossIn(line16), law.capitalLossLimit);
  const netCapitalGain = notBelowZero(lesser(line15, line16));
  const { line18, line19 } = netCapitalGain.isZero
    ? { line18: ZERO, line19: ZERO }
    : specialGains(filing, cents(sums.collectibles), line14.plus(lossIn(line7)));
  return {
    line7,
    line15,
    line16,
    line18,
    line19,
    gainOrAllowedLoss: notBelowZero(line16).minus(line21),
    netCapitalGain,
    marketDiscount: cents(sums.discount),
  };
}
