import { InputError } from "../../core/errors.js";
import { type Amount, add, cents, excess, lesser, notBelowZero, total, wholeDollars, ZERO } from "../amount.js";
import { inBox12 } from "../household/index.js";
import { capped, entered, type Filing, ownedBy, under } from "./filing.js";
import { careCredit } from "./form-2441.js";
import { form8863 } from "./form-8863.js";
import { saversCredit } from "./form-8880.js";
import type { Income } from "./income.js";
import { elderlyCredit } from "./schedule-r.js";

/** Line 1, by the election to claim the credit without Form 1116. */
export function foreignTaxCredit({ household, law }: Filing, regularTax: Amount): Amount {
  const paid = total(household.interest, (form) => form.foreignTax).plus(
    total(household.dividends, (form) => form.foreignTax),
  );
  if (paid.exceeds(law.foreignTaxLimit)) {
    const limit = wholeDollars(law.foreignTaxLimit);
    throw new InputError(`interest, dividends: foreign_tax above $${limit} in all (Form 1116) is not supported`);
  }
  return lesser(paid, regularTax);
}

/** Line 11. What one employer withheld beyond the maximum is that employer's to repay. */
function excessSocialSecurity(filing: Filing): Amount {
  const { household, law, filers } = filing;
  if (household.w2s.length < 2) return ZERO;
  const maximum = law.wageBase.times(law.employeeSocialSecurityRate);
  const overpaid = total(filers, ({ owner }) => {
    const withheld = total(ownedBy(owner, household.w2s), (w2) =>
      lesser(cents(w2.socialSecurityTax + inBox12(w2, "uncollectedSocialSecurityTax")), maximum),
    );
    return excess(withheld, maximum);
  });
  return under(filing, "excess_social_security", entered(filing, overpaid));
}

/** Schedule 3. Each credit is limited to the tax that those before it left; Schedule R comes before Form 8863. */
export function schedule3(filing: Filing, income: Income, tax: Amount, line1: Amount) {
  const limited = (credit: Amount, ...earlier: Amount[]) =>
    credit.isZero ? credit : capped(filing, "credits_limited_by_tax", credit, notBelowZero(tax.minus(add(...earlier))));
  const f8863 = form8863(filing, income.agi);
  const line2 = limited(careCredit(filing, income.care, income.agi), line1);
  const line6d = limited(elderlyCredit(filing, income), line1, line2);
  const line3 = limited(f8863.nonrefundable, line1, line2, line6d);
  const line4 = limited(saversCredit(filing, income.agi), line1, line2, line6d, line3);
  const line8 = add(line1, line2, line3, line4, line6d);
  return { line1, line2, line3, line4, line6d, line8, line11: excessSocialSecurity(filing), f8863 };
}
