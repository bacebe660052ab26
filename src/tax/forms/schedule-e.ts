import { type Amount, cents, total, ZERO } from "../amount.js";
import type { Cents, Rental } from "../household/index.js";
import { type Filing, under } from "./filing.js";
import { form8582, type PassiveActivity } from "./form-8582.js";

/** Before any loss from earlier years. */
export const bookedProfit = ({ rents, forms1099Misc = [], expenses }: Rental): Amount =>
  cents(rents)
    .plus(total(forms1099Misc, (form) => form.rents))
    .minus(total(expenses, (expense) => expense.amount));

const NOT_FILED = {
  line26: ZERO,
  line32: ZERO,
  line41: ZERO,
  k1s: [],
  passiveIncome: ZERO,
  royalties: ZERO,
  f8582: { line3: ZERO, line9: ZERO },
};

/**
 * Schedule E: rentals, royalties, partnerships and S corporations.
 * `otherModifiedAgi` is the modified adjusted gross income of Form 8582 from everything but this schedule.
 */
export function scheduleE(filing: Filing, otherModifiedAgi: Amount) {
  const { household } = filing;
  if (household.rentals.length + household.k1s.length + household.miscellaneous.length === 0) return NOT_FILED;
  const activity = (profit: Amount, suspended: Cents | undefined, isActiveRental: boolean): PassiveActivity => ({
    net: profit.minus(under(filing, "suspended_loss", cents(suspended))),
    isActiveRental,
  });
  const rentals = household.rentals.map((each) =>
    activity(bookedProfit(each), each.suspendedLoss, each.activeParticipation),
  );
  const entities = household.k1s.map((k1) => ({
    k1,
    own: activity(cents(k1.ordinaryIncome), k1.suspendedLoss, false),
  }));
  const passive = entities.filter(({ k1 }) => k1.passive).map(({ own }) => own);
  const royalties = total(household.miscellaneous, (form) => form.royalties);
  const nonpassive = total(household.k1s, (k1) => k1.guaranteedPayments + (k1.passive ? 0n : k1.ordinaryIncome));
  const f8582 = form8582(filing, [...rentals, ...passive], otherModifiedAgi.plus(nonpassive).plus(royalties));
  const k1s = entities.map(({ k1, own }) => ({ k1, allowed: k1.passive ? f8582.allowed(own) : own.net }));

  const fromRentals = total(rentals, f8582.allowed);
  const line26 = fromRentals.plus(royalties);
  const line32 = total(k1s, (entry) => entry.allowed.plus(cents(entry.k1.guaranteedPayments)));
  const line41 = line26.plus(line32);
  // Passive income that bears self-employment tax is earned income, and so not investment income.
  const passiveIncome = fromRentals.plus(
    total(k1s, ({ k1, allowed }) => (k1.passive && k1.selfEmploymentEarnings === k1.guaranteedPayments ? allowed : 0n)),
  );
  return { line26, line32, line41, k1s, passiveIncome, royalties, f8582 };
}
