import { type Amount, add, excess, greater, lesser, notBelowZero, ratio, total } from "../amount.js";
import type { Gift } from "../household/index.js";
import { capped, type Filing, under } from "./filing.js";

/** Publication 936, Table 1: only the interest on debt within the limit is deductible. */
function mortgageInterest(filing: Filing): Amount {
  const { household, law } = filing;
  const paid = total(household.mortgages, (form) => form.interest + form.points);
  const debt = total(household.mortgages, (form) => form.principal);
  const olderDebt = total(household.mortgages, (form) =>
    form.originated <= law.olderMortgageLastDay ? form.principal : 0n,
  );
  const olderLimit = under(filing, "older_mortgage_limit", lesser(olderDebt, law.olderMortgageDebtLimit));
  const limit = greater(olderLimit, law.mortgageDebtLimit);
  return filing.applies("mortgage_limit", debt.exceeds(limit)) ? paid.times(ratio(limit, debt)) : paid;
}

/** Publication 526, Worksheet 2: cash first, then other property, then capital gain property. */
function gifts(filing: Filing, agi: Amount): Amount {
  const { household, law } = filing;
  const given = (kind: Gift["kind"]) => total(household.gifts, (gift) => (gift.kind === kind ? gift.amount : 0n));
  const cash = capped(filing, "cash_gift_limit", given("cash"), agi.times(law.cashGiftLimit));
  const stock = capped(
    filing,
    "appreciated_gift_limit",
    given("appreciated_stock"),
    agi.times(law.appreciatedGiftLimit),
  );
  const roomForProperty = excess(agi.times(law.propertyGiftLimit), cash);
  return cash.plus(capped(filing, "property_gift_limit", given("goods").plus(stock), roomForProperty));
}

/** Schedule A: itemized deductions. */
export function scheduleA(filing: Filing, agi: Amount) {
  const { household, law } = filing;
  const line1 = total(household.medical, (bill) => bill.amount - bill.reimbursed).plus(
    total(household.socialSecurity, (form) => form.medicarePremiums),
  );
  const line2 = notBelowZero(agi);
  const line3 = line2.times(law.medicalFloorRate);
  const line4 = line1.minus(under(filing, "medical_floor", lesser(line1, line3)));
  const line5a = add(
    total(household.w2s, (w2) => w2.stateWithheld + w2.localWithheld),
    total(household.retirement, (form) => form.stateWithheld),
    total(household.estimatedPayments, ({ authority, amount }) => (authority === "state" ? amount : 0n)),
  );
  const line5d = line5a.plus(total(household.propertyTaxes, (bill) => bill.amount));
  const line7 = capped(filing, "salt_cap", line5d, law.saltCap);
  const line10 = mortgageInterest(filing);
  const line14 = gifts(filing, line2);
  const line17 = add(line4, line7, line10, line14);
  return { line1, line4, line5d, line7, line10, line14, line17 };
}

export type ScheduleA = ReturnType<typeof scheduleA>;
