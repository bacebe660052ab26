import {
  box,
  count,
  flag,
  list,
  money,
  optional,
  rareBox,
  record,
  signedMoney,
  withDefault,
  word,
  yesOrNo,
} from "../fields.js";
import * as kinds from "../index.js";
import { MAX_ACTIVITIES, MAX_RECORDS, records } from "./common.js";

const squareFeet = count(1_000_000, 1);

const expenses = <const Category extends string>(categories: readonly Category[]) =>
  list(record({ category: word(categories), amount: money }), MAX_RECORDS);

const homeOffice = record({
  method: word(kinds.OFFICE_METHODS),
  officeArea: squareFeet,
  homeArea: squareFeet,
  mortgageInterest: box,
  realEstateTaxes: box,
  operatingExpenses: box,
  directExpenses: box,
  buildingBasis: box,
  operatingCarryover: box,
  depreciationCarryover: box,
});

export const BUSINESSES = {
  businesses: records(
    {
      forms1099Nec: list(record({ compensation: money, federalWithheld: box }), MAX_RECORDS),
      forms1099K: optional(list(record({ grossAmount: money, federalWithheld: box, alsoOn1099Nec: box }), MAX_RECORDS)),
      otherReceipts: box,
      returnsAndAllowances: box,
      costOfGoodsSold: box,
      expenses: expenses(kinds.BUSINESS_EXPENSES),
      ubia: box,
      sstb: flag,
      homeOffice: optional(homeOffice),
      healthPremiums: rareBox,
      sepContribution: rareBox,
      qualifiedTips: rareBox,
    },
    MAX_ACTIVITIES,
  ),
  k1s: records(
    {
      entity: word(kinds.ENTITIES),
      ordinaryIncome: signedMoney,
      guaranteedPayments: box,
      selfEmploymentEarnings: withDefault(signedMoney, 0),
      passive: yesOrNo,
      w2Wages: box,
      ubia: box,
      sstb: flag,
      suspendedLoss: rareBox,
    },
    MAX_ACTIVITIES,
  ),
  rentals: records(
    {
      rents: money,
      forms1099Misc: optional(list(record({ rents: money, federalWithheld: box }), MAX_RECORDS)),
      expenses: expenses(kinds.RENTAL_EXPENSES),
      activeParticipation: yesOrNo,
      suspendedLoss: rareBox,
    },
    MAX_ACTIVITIES,
  ),
};
