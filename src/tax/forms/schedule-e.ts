import { type Amount, cents, total } from "../amount.js";
import type { Rental, ScheduleK1 } from "../household/index.js";
import type { Filing } from "./filing.js";
import { form8582, type PassiveActivity } from "./form-8582.js";

const rentalActivity = (rental: Rental): PassiveActivity => ({
  net: cents(rental.rents).minus(total(rental.expenses, (expense) => expense.amount)),
  isActiveRental: rental.activeParticipation,
});

const k1Activity = (k1: ScheduleK1): PassiveActivity => ({ net: cents(k1.ordinaryIncome), isActiveRental: false });

/**
 * Schedule E: rentals, partnerships and S corporations.
 * `otherModifiedAgi` is the modified adjusted gross income of Form 8582 from everything but this schedule.
 */
export function scheduleE(filing: Filing, otherModifiedAgi: Amount) {
  const { household } = filing;
  const rentals = household.rentals.map(rentalActivity);
  const passiveK1s = household.k1s.filter((k1) => k1.passive);
  const nonpassive = total(household.k1s, (k1) => k1.guaranteedPayments + (k1.passive ? 0n : k1.ordinaryIncome));
  const allowed = form8582(filing, [...rentals, ...passiveK1s.map(k1Activity)], otherModifiedAgi.plus(nonpassive));
  const k1s = household.k1s.map((k1) => ({
    k1,
    allowed: k1.passive ? allowed(k1Activity(k1)) : cents(k1.ordinaryIncome),
  }));

  const line26 = total(rentals, allowed);
  const line32 = total(k1s, (entry) => entry.allowed.plus(cents(entry.k1.guaranteedPayments)));
  const line41 = line26.plus(line32);
  // Passive income that bears self-employment tax is earned income, and so not investment income.
  const passiveIncome = line26.plus(
    total(k1s, ({ k1, allowed }) => (k1.passive && k1.selfEmploymentEarnings === k1.guaranteedPayments ? allowed : 0n)),
  );
  return { line26, line32, line41, k1s, passiveIncome };
}
