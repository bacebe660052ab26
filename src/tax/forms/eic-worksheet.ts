import { type Amount, add, notBelowZero, ZERO } from "../amount.js";
import type { Dependents } from "./dependents.js";
import { capped, entryFor, type Filing } from "./filing.js";
import type { Income } from "./income.js";

/** Publication 596, Worksheet 1. */
function investmentIncome({ reported, schD, schE }: Income): Amount {
  const { line2a, line2b, line3b } = reported;
  return add(line2a, line2b, line3b, notBelowZero(schD.gainOrAllowedLoss), notBelowZero(schE.passiveIncome));
}

function isBarred(filing: Filing, income: Income, { qualifyingChildren }: Dependents): boolean {
  const { household, law, filers } = filing;
  const isSeparated = !household.livedWithSpouse && qualifyingChildren > 0;
  const isOfAge = filers.some(({ age }) => age >= law.eicYoungestAge && age <= law.eicOldestAge);
  return (
    household.claimedAsDependent ||
    filing.applies("eic_separate", household.status === "separate" && !isSeparated) ||
    // 26 U.S.C. § 32(c)(1)(A): a child without a Social Security number adds no credit, but lifts the age test.
    filing.applies("eic_age", qualifyingChildren === 0 && !isOfAge) ||
    filing.applies("eic_investment_income", investmentIncome(income).exceeds(law.eicInvestmentLimit))
  );
}

/** EIC Worksheets A and B, for line 27. */
export function earnedIncomeCredit(filing: Filing, income: Income, dependents: Dependents): Amount {
  const { law, arithmetic } = filing;
  const { earnedIncome, agi } = income;
  if (!earnedIncome.isPositive) return ZERO;
  const children = dependents.eicChildren;
  const maximum = entryFor(law.eicMaximums, children);
  const rate = entryFor(law.eicRates, children);
  const phaseOutStart = entryFor(law.eicStarts, children);
  const schedule = { rate, maximum, phaseOutStart, phaseOutRate: entryFor(law.eicPhaseOutRates, children) };

  const onEarnings = arithmetic.earnedIncomeCredit(earnedIncome, schedule);
  if (onEarnings.isZero) return ZERO;
  const line2 = capped(
    filing,
    earnedIncome.exceeds(phaseOutStart) ? "eic_phase_out" : "eic_phase_in",
    maximum,
    onEarnings,
  );
  const countsAgi = !phaseOutStart.exceeds(agi) && !agi.minus(earnedIncome).isZero;
  const line6 = countsAgi ? capped(filing, "eic_agi", line2, arithmetic.earnedIncomeCredit(agi, schedule)) : line2;
  return line6.isZero || isBarred(filing, income, dependents) ? ZERO : line6;
}
