import { type Amount, excess, lesser, lossIn, ratio, total, ZERO } from "../amount.js";
import { cohabitsSeparately, entered, type Filing, under } from "./filing.js";

export interface PassiveActivity {
  /** After the losses that earlier years did not allow. */
  readonly net: Amount;
  readonly isActiveRental: boolean;
}

/** Part II: what may be deducted from other income for rentals with active participation. */
function specialAllowance(filing: Filing, loss: Amount, modifiedAgi: Amount): Amount {
  const { law } = filing;
  if (loss.isZero || filing.applies("rental_allowance_separate", cohabitsSeparately(filing))) return ZERO;
  const reduction = excess(modifiedAgi, law.rentalAllowanceStart).times(law.rentalAllowancePhaseOutRate);
  const line8 = entered(filing, excess(law.rentalAllowance, under(filing, "rental_allowance_phase_out", reduction)));
  return under(filing, "rental_allowance", lesser(loss, line8));
}

/** Form 8582: passive activity loss limitations. `allowed` gives what may be reported for an activity. */
export function form8582(filing: Filing, activities: readonly PassiveActivity[], modifiedAgi: Amount) {
  const line3 = total(activities, ({ net }) => net);
  if (!line3.isNegative) return { line3, line9: ZERO, allowed: ({ net }: PassiveActivity) => net };
  const activeRentals = activities.filter((activity) => activity.isActiveRental);
  const line1b = total(activeRentals, ({ net }) => lossIn(net));
  const line1d = total(activeRentals, ({ net }) => net);
  const line4 = lesser(lossIn(line1d), lossIn(line3));
  const line9 = specialAllowance(filing, line4, modifiedAgi);

  // Parts VI and VII share out the allowance, and then the unallowed loss, in proportion to the losses.
  const lossLeft = ({ net, isActiveRental }: PassiveActivity) =>
    lossIn(net).minus(isActiveRental ? entered(filing, line9.times(ratio(lossIn(net), line1b))) : ZERO);
  const unallowed = under(filing, "passive_loss_limit", lossIn(line3).minus(line9));
  const unallowedShare = ratio(unallowed, total(activities, lossLeft));
  const allowed = (activity: PassiveActivity) =>
    activity.net.plus(entered(filing, lossLeft(activity).times(unallowedShare)));
  return { line3, line9, allowed };
}
