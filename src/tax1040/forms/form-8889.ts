import { InputError } from "../../core/errors.js";
import { type Amount, cents, excess, lesser, total, ZERO } from "../amount.js";
import type { Hsa } from "../household/index.js";
import { capped, type Filing, ownedBy } from "./filing.js";

/** The deduction for accounts that share one limit. A catch-up amount serves only its owner's account. */
function deductionWithin(filing: Filing, sharedLimit: Amount, accounts: readonly Hsa[]): Amount {
  const { household, law, filers } = filing;
  const employerPaid = ({ owner }: Hsa) => total(ownedBy(owner, household.w2s), (w2) => w2.employerHsa);
  const line2 = total(accounts, (account) => account.contributions);
  const line7 = total(accounts, (account) => {
    const isOlder = ownedBy(account.owner, filers).some(({ age }) => age >= law.hsaCatchUpAge);
    const paidIn = employerPaid(account).plus(cents(account.contributions));
    return filing.applies("hsa_catch_up", isOlder) ? lesser(law.hsaCatchUp, paidIn) : ZERO;
  });
  const line8 = sharedLimit.plus(line7);
  const line9 = total(accounts, employerPaid);
  if (line9.exceeds(line8)) throw new InputError("w2s: employer_hsa above the year's limit is not supported");
  const line12 = excess(line8, line9);
  return capped(filing, "hsa_limit", line2, line12);
}

/** Form 8889, Part I: the health savings account deduction, for both spouses. */
export function hsaDeduction(filing: Filing): Amount {
  const { household, law } = filing;
  const { hsas } = household;
  if (household.claimedAsDependent) return ZERO;
  if (hsas.some(({ coverage }) => coverage === "family")) return deductionWithin(filing, law.hsaFamilyLimit, hsas);
  return total(hsas, (account) => deductionWithin(filing, law.hsaSelfLimit, [account]));
}
