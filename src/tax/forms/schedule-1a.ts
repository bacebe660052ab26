import { towardZero } from "../../core/money.js";
import { type Amount, add, excess, ONE, ratio, stepsIn, total, whole, ZERO } from "../amount.js";
import type { Owned } from "../household/index.js";
import type { Figures } from "../law/figures.js";
import { capped, entered, type Filing, under } from "./filing.js";
import type { Income } from "./income.js";

type Law1A = NonNullable<Figures["schedule1A"]>;

const NOT_FILED = { line6: ZERO, line13: ZERO, line21: ZERO, line30: ZERO, line37: ZERO, line38: ZERO };

/** Part IV. Unlike the other parts, it is open to separate filers and needs no Social Security number. */
function carLoanInterest(filing: Filing, law: Law1A, agi: Amount): Amount {
  const line23 = total(filing.household.carLoans, ({ interest, originated, newVehicle, assembledInUs }) => {
    const qualifies = newVehicle && assembledInUs && originated >= law.carLoanFirstDay;
    return filing.applies("car_loan_eligibility", !qualifies) ? 0n : interest;
  });
  if (line23.isZero) return ZERO;
  const line24 = capped(filing, "car_loan_limit", line23, law.carLoanLimit);
  const line29 = stepsIn(excess(agi, law.carLoanStart), law.step).times(law.carLoanStepReduction);
  return excess(line24, under(filing, "car_loan_phase_out", line29));
}

/** Schedule 1-A: the deductions for tips, overtime, car loan interest and seniors, in a year whose law has them. */
export function schedule1A(filing: Filing, { agi, proprietors }: Income) {
  const { household, filers } = filing;
  const { schedule1A: law, seniorAge } = filing.law;
  if (!law) return NOT_FILED;
  const isBarred = filing.applies("schedule_1a_separate", household.status === "separate");
  const claimants = filers.filter(({ hasSsn }) => !isBarred && !filing.applies("schedule_1a_ssn", hasSsn === false));
  const claimed = <T extends Owned>(records: readonly T[]) =>
    records.filter((record) => claimants.some(({ owner }) => owner === record.owner));
  const w2s = claimed(household.w2s);
  const reduction = ratio(excess(agi, law.payStart), law.step).rounded(ONE, towardZero).times(law.payStepReduction);

  const line6 = total(w2s, (w2) => w2.qualifiedTips).plus(total(claimed(proprietors), (each) => each.tips));
  const line7 = capped(filing, "tips_limit", line6, law.tipsLimit);
  const line13 = excess(line7, under(filing, "tips_phase_out", reduction));

  const line15 = capped(
    filing,
    "overtime_limit",
    total(w2s, (w2) => w2.qualifiedOvertime),
    law.overtimeLimit,
  );
  const line21 = excess(line15, under(filing, "overtime_phase_out", reduction));

  const line30 = carLoanInterest(filing, law, agi);

  const line34 = entered(filing, excess(agi, law.seniorStart).times(law.seniorPhaseOutRate));
  const line35 = excess(law.seniorAmount, under(filing, "senior_phase_out", line34));
  const seniors = whole(claimants.filter(({ age }) => age >= seniorAge).length);
  const line37 = under(filing, "senior_deduction", line35.times(seniors));
  return { line6, line13, line21, line30, line37, line38: add(line13, line21, line30, line37) };
}

export type Schedule1A = ReturnType<typeof schedule1A>;
