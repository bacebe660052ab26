import { type Amount, cents, excess, greater, lossIn, notBelowZero, ONE, phasedOut, ratio, total } from "../amount.js";
import type { Owner } from "../household/index.js";
import { capped, type Filing, ownedBy, under } from "./filing.js";
import type { Income } from "./income.js";

interface QualifiedBusiness {
  readonly income: Amount;
  readonly wages: Amount;
  readonly property: Amount;
  readonly sstb: boolean;
}

/** Each business, less its share of its owner's deduction for self-employment tax. */
function qualifiedBusinesses(filing: Filing, { schedulesC, schedulesSE, schE }: Income): QualifiedBusiness[] {
  const deductionPerDollar = (owner: Owner) => {
    const fromBusinesses = total(ownedBy(owner, schedulesC), (form) => notBelowZero(form.line31));
    const fromPartnerships = total(ownedBy(owner, filing.household.k1s), (k1) =>
      notBelowZero(cents(k1.selfEmploymentEarnings)),
    );
    const deduction = total(ownedBy(owner, schedulesSE), (form) => form.line13);
    return ratio(under(filing, "qbi_self_employment_tax", deduction), fromBusinesses.plus(fromPartnerships));
  };
  const perDollar = { taxpayer: deductionPerDollar("taxpayer"), spouse: deductionPerDollar("spouse") };
  const shareOn = (earnings: Amount, owner: Owner) => notBelowZero(earnings).times(perDollar[owner]);
  return [
    ...schedulesC.map(({ owner, business, line26, line31 }) => ({
      income: line31.minus(shareOn(line31, owner)),
      wages: line26,
      property: cents(business.ubia),
      sstb: business.sstb,
    })),
    ...schE.k1s.map(({ k1, allowed }) => ({
      income: allowed.minus(shareOn(cents(k1.selfEmploymentEarnings - k1.guaranteedPayments), k1.owner)),
      wages: cents(k1.w2Wages),
      property: cents(k1.ubia),
      sstb: k1.sstb,
    })),
  ];
}

/** Form 8995-A, Schedule A: a specified service business counts for less as income rises. */
function applicablePart(filing: Filing, business: QualifiedBusiness, phasedIn: Amount): QualifiedBusiness {
  if (!filing.applies("qbi_service_business", business.sstb && phasedIn.isPositive)) return business;
  const share = ONE.minus(phasedIn);
  const { income, wages, property, sstb } = business;
  return { income: income.times(share), wages: wages.times(share), property: property.times(share), sstb };
}

/** Form 8995-A, Parts II and III, for one business. */
function component(filing: Filing, { income, wages, property }: QualifiedBusiness, phasedIn: Amount): Amount {
  const { law } = filing;
  const line3 = income.times(law.qbiRate);
  const line5 = wages.times(law.qbiWageRate);
  const line8 = under(filing, "qbi_property_limit", property.times(law.qbiPropertyRate));
  const line9 = wages.times(law.qbiWageAndPropertyRate).plus(line8);
  const line10 = greater(line5, line9);
  const line19 = excess(line3, line10);
  const isPartial = filing.applies("qbi_phase_in", phasedIn.isPositive && ONE.exceeds(phasedIn));
  const line25 = isPartial || phasedIn.isZero ? line19.times(phasedIn) : line19;
  return line3.minus(under(filing, "qbi_wage_limit", line25));
}

/**
 * Forms 8995 and 8995-A: the qualified business income deduction. At or below the threshold nothing is phased in, and
 * the long form gives what the short one does.
 */
export function form8995(filing: Filing, income: Income, taxableIncome: Amount, netCapitalGain: Amount) {
  const { household, law } = filing;
  const phasedIn = phasedOut(taxableIncome, law.qbiThreshold, law.qbiRange);
  const businesses = qualifiedBusinesses(filing, income).map((business) => applicablePart(filing, business, phasedIn));

  // Schedule C of the long form: losses reduce the profitable businesses in proportion to their income.
  const profitable = businesses.filter((business) => business.income.isPositive);
  const profits = total(profitable, (business) => business.income);
  const losses = total(businesses, (business) => lossIn(business.income));
  const shareLeft = ratio(excess(profits, under(filing, "qbi_loss_netting", losses)), profits);

  const line16 = total(profitable, (business) =>
    component(filing, { ...business, income: business.income.times(shareLeft) }, phasedIn),
  );
  const line28 = total(household.dividends, (form) => form.section199aDividends);
  const line31 = under(filing, "qbi_reit_dividends", line28.times(law.qbiRate));
  const line32 = line16.plus(line31);
  const line36 = excess(taxableIncome, netCapitalGain).times(law.qbiRate);
  return { beforeIncomeLimit: line32, deduction: capped(filing, "qbi_income_limit", line32, line36) };
}
