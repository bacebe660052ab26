import { type Amount, excess, total, ZERO } from "../amount.js";
import { type Filer, inBox12, isRollover, type Owned } from "../household/index.js";
import { capped, entered, type Filing, ownedBy, under } from "./filing.js";

function countedContributions(filing: Filing, { owner, age, fullTimeStudent }: Filer & Owned): Amount {
  const { household, law } = filing;
  const line1 = total(
    ownedBy(owner, household.iraContributions),
    (form) => form.traditionalContributions + form.rothContributions,
  );
  const line2 = total(
    ownedBy(owner, household.w2s),
    (w2) => w2.electiveDeferrals + inBox12(w2, "deferrals") + inBox12(w2, "rothContributions"),
  );
  const line3 = line1.plus(line2);
  const isBarred = age < law.adultAge || fullTimeStudent || household.claimedAsDependent;
  if (line3.isZero || filing.applies("saver_barred", isBarred)) return ZERO;
  // On a joint return, both spouses' distributions count against each.
  const line4 = total(household.retirement, (form) =>
    isRollover(form) ? 0n : form.grossDistribution - (form.converted ?? 0n),
  );
  const line5 = excess(line3, under(filing, "saver_distributions", line4));
  return capped(filing, "saver_limit", line5, law.saverLimit);
}

/** Form 8880: the credit for retirement savings, before the limit by tax. */
export function saversCredit(filing: Filing, agi: Amount): Amount {
  const { law, filers } = filing;
  const line7 = total(filers, (filer) => countedContributions(filing, filer));
  const isTiered = filing.applies("saver_tiers", line7.isPositive);
  const tier = isTiered ? law.saverTierTops.findIndex((top) => !agi.exceeds(top)) : 0;
  const line9 = law.saverRates[tier] ?? ZERO;
  return entered(filing, line7.times(line9));
}
