import { type Amount, cents, excess, ONE, phasedOut, total, ZERO } from "../amount.js";
import type { Form1098T } from "../household/index.js";
import { capped, entered, entryFor, type Filing, graduated, under } from "./filing.js";

function takesAotc(filing: Filing, { halfTime, graduate, priorAotcYears }: Form1098T): boolean {
  return !filing.applies("aotc_eligibility", !halfTime || graduate || priorAotcYears >= filing.law.aotcYears);
}

/** Form 8863: education credits, before the limit by tax. */
export function form8863(filing: Filing, modifiedAgi: Amount) {
  const { household, law } = filing;
  const isBarred = household.status === "separate" || household.claimedAsDependent;
  const students = household.tuition.filter(() => !filing.applies("education_barred", isBarred));
  if (students.length === 0) return { line7: ZERO, line8: ZERO, line18: ZERO, nonrefundable: ZERO };
  const expensesOf = (form: Form1098T) =>
    excess(cents(form.tuition), under(filing, "scholarships", cents(form.scholarships)));
  const aotcFor = (form: Form1098T) => {
    const line27 = capped(filing, "aotc_limit", expensesOf(form), entryFor(law.aotcBracketTops, 1));
    return entered(filing, graduated(line27, law.aotcRates, law.aotcBracketTops.slice(0, -1)));
  };

  const line1 = total(students, (form) => (takesAotc(filing, form) ? aotcFor(form) : 0n));
  const lost = phasedOut(modifiedAgi, law.educationStart, law.educationRange);
  const line6 = filing.arithmetic.enterRatio(ONE.minus(under(filing, "education_phase_out", lost)));
  const line7 = entered(filing, line1.times(line6));
  const isMinor = household.status !== "joint" && household.taxpayer.age < law.adultAge;
  const line8 = isMinor ? ZERO : under(filing, "aotc_refundable", entered(filing, line7.times(law.aotcRefundableRate)));
  const line9 = line7.minus(line8);
  const line10 = total(students, (form) => (takesAotc(filing, form) ? 0n : expensesOf(form)));
  const line11 = capped(filing, "lifetime_learning_limit", line10, law.lifetimeLearningLimit);
  const line12 = entered(filing, line11.times(law.lifetimeLearningRate));
  const line18 = entered(filing, line12.times(line6));
  return { line7, line8, line18, nonrefundable: line9.plus(line18) };
}
