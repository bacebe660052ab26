import { InputError } from "../../core/errors.js";
import { type Amount, excess, lesser, total, ZERO } from "../amount.js";
import { capped, type Filing, ownedBy } from "./filing.js";

/** The deduction of filers who share one limit. A catch-up amount serves only its owner's account. */
function deductionWithin(filing: Filing, sharedLimit: Amount, filers: Filing["filers"]): Amount {
  const { household, law } = filing;
  const accounts = filers.map(({ owner, age }) => ({
    age,
    own: total(ownedBy(owner, household.hsas), (hsa) => hsa.contributions),
    employers: total(ownedBy(owner, household.w2s), (w2) => w2.employerHsa),
  }));
  const line2 = total(accounts, ({ own }) => own);
  const line7 = total(accounts, ({ age, own, employers }) =>
    filing.applies("hsa_catch_up", age >= law.hsaCatchUpAge) ? lesser(law.hsaCatchUp, own.plus(employers)) : ZERO,
  );
  const line8 = sharedLimit.plus(line7);
  const line9 = total(accounts, ({ employers }) => employers);
  if (line9.exceeds(line8)) throw new InputError("w2s: employer_hsa above the year's limit is not supported");
  const line12 = excess(line8, line9);
  return capped(filing, "hsa_limit", line2, line12);
}

/** Form 8889, Part I: the health savings account deduction, for both spouses. */
export function hsaDeduction(filing: Filing): Amount {
  const { household, law, filers } = filing;
  const { hsas } = household;
  if (household.claimedAsDependent) return ZERO;
  if (hsas.some(({ coverage }) => coverage === "family")) return deductionWithin(filing, law.hsaFamilyLimit, filers);
  return total(hsas, ({ owner }) => deductionWithin(filing, law.hsaSelfLimit, ownedBy(owner, filers)));
}
