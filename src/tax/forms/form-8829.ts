import { InputError } from "../../core/errors.js";
import { type Amount, add, cents, lesser, notBelowZero, whole, ZERO } from "../amount.js";
import type { HomeOffice } from "../household/index.js";
import { capped, entered, type Filing, under } from "./filing.js";

export interface OfficeDeduction {
  readonly deduction: Amount;
  /** Line 43: operating expenses that the profit could not absorb. */
  readonly operatingCarryover: Amount;
  /** What Schedule A loses to the business. */
  readonly mortgageInterest: Amount;
  readonly realEstateTaxes: Amount;
}

export const NO_OFFICE: OfficeDeduction = {
  deduction: ZERO,
  operatingCarryover: ZERO,
  mortgageInterest: ZERO,
  realEstateTaxes: ZERO,
};

function simplified(filing: Filing, { officeArea }: HomeOffice, profit: Amount): OfficeDeduction {
  const { law } = filing;
  const area = capped(filing, "office_area_limit", whole(officeArea), whole(law.officeAreaLimit));
  return { ...NO_OFFICE, deduction: capped(filing, "office_income_limit", area.times(law.officeRate), profit) };
}

/** The profit absorbs interest and taxes first, then operating expenses, then depreciation. */
function form8829(filing: Filing, office: HomeOffice, line8: Amount): OfficeDeduction {
  const line7 = whole(office.officeArea).over(whole(office.homeArea));
  const share = (amount: bigint) => cents(amount).times(line7);
  const line14 = entered(filing, share(office.mortgageInterest + office.realEstateTaxes));
  // Past this point it would matter whether the household itemizes, which in turn depends on the deduction.
  if (filing.applies("office_income_limit", line14.exceeds(line8))) {
    throw new InputError(
      "businesses: a home office whose share of mortgage interest and taxes is above the profit is not supported",
    );
  }
  const line15 = notBelowZero(line8.minus(line14));
  const line25 = under(filing, "office_carryover", cents(office.operatingCarryover));
  const line26 = add(cents(office.directExpenses), entered(filing, share(office.operatingExpenses)), line25);
  const line27 = capped(filing, "office_income_limit", line26, line15);
  const line40 = entered(filing, share(office.buildingBasis));
  const line42 = under(filing, "office_depreciation", entered(filing, line40.times(filing.law.officeDepreciationRate)));
  const line32 = line42.plus(under(filing, "office_carryover", cents(office.depreciationCarryover)));
  const line33 = lesser(line32, notBelowZero(line15.minus(line27)));
  return {
    deduction: add(line14, line27, line33),
    operatingCarryover: line26.minus(line27),
    mortgageInterest: entered(filing, share(office.mortgageInterest)),
    realEstateTaxes: entered(filing, share(office.realEstateTaxes)),
  };
}

/** Schedule C, line 30: the business use of a home, which cannot make a loss. */
export function officeDeduction(filing: Filing, office: HomeOffice, tentativeProfit: Amount): OfficeDeduction {
  const method = office.method === "simplified" ? simplified : form8829;
  return method(filing, office, notBelowZero(tentativeProfit));
}
