import { type Amount, add, cents, excess, greater, lossIn, ONE, phasedOut, ratio, total, ZERO } from "../amount.js";
import { capped, entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";
import type { Schedule1A } from "./schedule-1a.js";
import { shareOfDeduction } from "./schedule-se.js";

interface QualifiedBusiness {
  readonly income: Amount;
  readonly wages: Amount;
  readonly property: Amount;
  readonly sstb: boolean;
}

/** Each business, less what its owner deducts elsewhere because of it. */
function qualifiedBusinesses(filing: Filing, income: Income, sch1A: Schedule1A): QualifiedBusiness[] {
  const fromBusinesses = income.proprietors.map(({ form, taxShare, sep, health, tips }) => {
    const isClaimant = tips.isPositive && filing.household[form.owner]?.hasSsn !== false;
    const deductedTips = isClaimant ? entered(filing, sch1A.line13.times(ratio(tips, sch1A.line6))) : ZERO;
    const deducted = add(
      under(filing, "qbi_self_employment_tax", taxShare),
      under(filing, "qbi_owner_deductions", sep.plus(health)),
      under(filing, "qbi_tips", deductedTips),
    );
    const { ubia, sstb } = form.business;
    return { income: form.line31.minus(deducted), wages: form.line26, property: cents(ubia), sstb };
  });
  const fromEntities = income.schE.k1s.map(({ k1, allowed }) => {
    const earnings = cents(k1.selfEmploymentEarnings - k1.guaranteedPayments);
    const taxShare = under(
      filing,
      "qbi_self_employment_tax",
      shareOfDeduction(filing, income.schedulesSE, k1.owner, earnings),
    );
    return { income: allowed.minus(taxShare), wages: cents(k1.w2Wages), property: cents(k1.ubia), sstb: k1.sstb };
  });
  return [...fromBusinesses, ...fromEntities];
}

/** Form 8995-A, Schedule A: a specified service business counts for less as income rises. */
function applicablePart(filing: Filing, business: QualifiedBusiness, phasedIn: Amount): QualifiedBusiness {
  if (!filing.applies("qbi_service_business", business.sstb && phasedIn.isPositive)) return business;
  const part = (amount: Amount) => entered(filing, amount.times(ONE.minus(phasedIn)));
  const { income, wages, property, sstb } = business;
  return { income: part(income), wages: part(wages), property: part(property), sstb };
}

/** Form 8995-A, Parts II and III, for one business. */
function component(filing: Filing, { income, wages, property }: QualifiedBusiness, phasedIn: Amount): Amount {
  const { law } = filing;
  const line3 = entered(filing, income.times(law.qbiRate));
  const line5 = entered(filing, wages.times(law.qbiWageRate));
  const line6 = entered(filing, wages.times(law.qbiWageAndPropertyRate));
  const line8 = under(filing, "qbi_property_limit", entered(filing, property.times(law.qbiPropertyRate)));
  const line10 = greater(line5, line6.plus(line8));
  const line19 = excess(line3, line10);
  const line25 = filing.applies("qbi_phase_in", ONE.exceeds(phasedIn))
    ? entered(filing, line19.times(phasedIn))
    : line19;
  return line3.minus(under(filing, "qbi_wage_limit", line25));
}

/** Forms 8995 and 8995-A: the qualified business income deduction. The short form is for income up to the threshold. */
export function form8995(filing: Filing, income: Income, sch1A: Schedule1A, taxableIncome: Amount) {
  const { household, law } = filing;
  const reitDividends = total(household.dividends, (form) => form.section199aDividends);
  if (household.businesses.length + household.k1s.length === 0 && reitDividends.isZero) {
    return { beforeIncomeLimit: ZERO, deduction: ZERO, lossCarriedForward: cents(household.qbiLossCarryover) };
  }
  const phasedIn = phasedOut(taxableIncome, law.qbiThreshold, law.qbiRange);
  const businesses = qualifiedBusinesses(filing, income, sch1A).map((each) => applicablePart(filing, each, phasedIn));

  // Schedule C of the long form: losses reduce the profitable businesses in proportion to their income.
  const profitable = businesses.filter((business) => business.income.isPositive);
  const profits = total(profitable, (business) => business.income);
  const losses = under(
    filing,
    "qbi_loss_netting",
    total(businesses, (business) => lossIn(business.income)),
  ).plus(under(filing, "qbi_loss_carryover", cents(household.qbiLossCarryover)));
  const netted = (business: QualifiedBusiness) => ({
    ...business,
    income: excess(business.income, entered(filing, losses.times(ratio(business.income, profits)))),
  });
  const onBusinesses = phasedIn.isZero
    ? entered(filing, excess(profits, losses).times(law.qbiRate))
    : total(profitable, (business) => component(filing, netted(business), phasedIn));

  const onDividends = under(filing, "qbi_reit_dividends", entered(filing, reitDividends.times(law.qbiRate)));
  const beforeIncomeLimit = onBusinesses.plus(onDividends);
  const dividendsAndGains = income.reported.line3a.plus(income.schD.netCapitalGain);
  const incomeLimit = entered(filing, excess(taxableIncome, dividendsAndGains).times(law.qbiRate));
  const deduction = capped(filing, "qbi_income_limit", beforeIncomeLimit, incomeLimit);
  return { beforeIncomeLimit, deduction, lossCarriedForward: excess(losses, profits) };
}
