import { type Amount, add, cents, excess, greater, HALF, lesser, notBelowZero, ratio, total, ZERO } from "../amount.js";
import type { Gift } from "../household/index.js";
import { capped, entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

/** Publication 936, Table 1: only the interest on debt within the limit is deductible. */
function mortgageInterest(filing: Filing, deductedByBusiness: Amount): Amount {
  const { household, law } = filing;
  if (household.mortgages.length === 0) return ZERO;
  const paid = total(household.mortgages, (form) => form.interest + form.points).minus(deductedByBusiness);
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
  if (household.gifts.length === 0) return ZERO;
  const given = (kind: Gift["kind"]) => total(household.gifts, (gift) => (gift.kind === kind ? gift.amount : 0n));
  const cash = capped(filing, "cash_gift_limit", given("cash"), agi.times(law.cashGiftLimit));
  const stock = capped(
    filing,
    "appreciated_gift_limit",
    given("appreciated_stock"),
    agi.times(law.appreciatedGiftLimit),
  );
  const roomForProperty = excess(agi.times(law.propertyGiftLimit), cash);
  const property = capped(filing, "property_gift_limit", given("goods").plus(stock), roomForProperty);
  return entered(filing, cash).plus(entered(filing, property));
}

/** The State and Local Tax Deduction Worksheet. A separate filer's cap is halved after it is reduced. */
function saltCap(filing: Filing, agi: Amount): Amount {
  const { saltCap: cap, saltPhaseDown: phaseDown } = filing.law;
  if (!phaseDown) return cap;
  const reduction = excess(agi, phaseDown.start).times(phaseDown.rate);
  const own = filing.household.status === "separate" ? reduction.times(HALF) : reduction;
  return cap.minus(under(filing, "salt_phase_down", capped(filing, "salt_floor", own, excess(cap, phaseDown.floor))));
}

function taxesPaid(filing: Filing, deductedByBusiness: Amount): Amount {
  const { w2s, retirement, gambling, estimatedPayments, propertyTaxes } = filing.household;
  return add(
    total(w2s, (w2) => w2.stateWithheld + w2.localWithheld),
    total(retirement, (form) => form.stateWithheld),
    total(gambling, (form) => form.stateWithheld),
    total(estimatedPayments, ({ authority, amount }) => (authority === "state" ? amount : 0n)),
    entered(filing, total(propertyTaxes, (bill) => bill.amount).minus(deductedByBusiness)),
  );
}

/** Schedule A: itemized deductions. */
export function scheduleA(filing: Filing, { agi, schedulesC, proprietors, sch1 }: Income, marketplacePremiums: Amount) {
  const { household, law } = filing;
  const businessShare = (cost: "mortgageInterest" | "realEstateTaxes") =>
    under(
      filing,
      "office_share_not_itemized",
      total(schedulesC, ({ office }) => office[cost]),
    );
  const medical = add(
    total(household.medical, (bill) => bill.amount - bill.reimbursed),
    total(household.socialSecurity, (form) => form.medicarePremiums),
    total(proprietors, (each) => each.premiumsLeft),
    marketplacePremiums,
  );
  const line1 = entered(filing, medical);
  const line2 = notBelowZero(agi);
  const line3 = entered(filing, line2.times(law.medicalFloorRate));
  const line4 = line1.minus(under(filing, "medical_floor", lesser(line1, line3)));
  const line5d = taxesPaid(filing, businessShare("realEstateTaxes"));
  const line7 = entered(filing, capped(filing, "salt_cap", line5d, saltCap(filing, agi)));
  const line10 = entered(filing, mortgageInterest(filing, businessShare("mortgageInterest")));
  const line14 = gifts(filing, line2);
  const line16 = capped(filing, "gambling_loss_limit", cents(household.gamblingLosses), sch1.other.line8b);
  const line17 = add(line4, line7, line10, line14, line16);
  return { line1, line4, line5d, line7, line10, line14, line16, line17 };
}

export type ScheduleA = ReturnType<typeof scheduleA>;
