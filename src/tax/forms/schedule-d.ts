import { cents, lesser, lossIn, notBelowZero, total } from "../amount.js";
import type { Lot } from "../household/index.js";
import { capped, type Filing, under } from "./filing.js";

/** Held for more than a year. A year from the last day of February ends on the last day of February. */
function isLongTerm({ acquired, sold }: Lot): boolean {
  const anniversary = `${Number(acquired.slice(0, 4)) + 1}${acquired.slice(4).replace("-02-28", "-02-29")}`;
  return sold > anniversary;
}

/** Schedule D, with Form 8949: capital gains and losses. */
export function scheduleD(filing: Filing) {
  const { household, law } = filing;
  const lots = household.brokerage.flatMap((form) => form.lots);
  const isLong = (lot: Lot) => filing.applies("holding_period", isLongTerm(lot));
  const gainOn = (lot: Lot) =>
    cents(lot.proceeds - lot.basis).plus(under(filing, "wash_sale", cents(lot.washSaleDisallowed)));

  const line6 = under(filing, "capital_loss_carryover", cents(household.shortTermLossCarryover));
  const line7 = total(lots, (lot) => (isLong(lot) ? 0n : gainOn(lot))).minus(line6);
  const line13 = total(household.dividends, (form) => form.capitalGainDistributions);
  const line14 = under(filing, "capital_loss_carryover", cents(household.longTermLossCarryover));
  const line15 = total(lots.filter(isLong), gainOn).plus(line13).minus(line14);
  const line16 = line7.plus(line15);
  const line21 = capped(filing, "capital_loss_limit", lossIn(line16), law.capitalLossLimit);
  return {
    line7,
    line15,
    line16,
    gainOrAllowedLoss: notBelowZero(line16).minus(line21),
    netCapitalGain: notBelowZero(lesser(line15, line16)),
  };
}
