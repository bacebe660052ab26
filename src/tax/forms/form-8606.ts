import { InputError } from "../../core/errors.js";
import { type Amount, add, cents, excess, lesser, ONE, ratio, total, ZERO } from "../amount.js";
import { type Form1099R, isFromOwnTraditionalIra, type Owner } from "../household/index.js";
import { entered, type Filing, ownedBy, under } from "./filing.js";

const convertedOn = (form: Form1099R): bigint => form.converted ?? 0n;

/** Form 8606 of a filer who has a basis, or none: what is taxable of their own traditional and Roth IRAs. */
export function form8606(filing: Filing, owner: Owner) {
  const { household } = filing;
  const basis = household.iraBasis.find((each) => each.owner === owner);
  if (!basis) return undefined;
  const received = ownedBy(owner, household.retirement);
  const traditional = received.filter(isFromOwnTraditionalIra);

  const line1 = total(ownedBy(owner, household.iraContributions), (form) => form.nondeductible);
  const line2 = cents(basis.traditionalBasis);
  const line7 = total(traditional, (form) => form.grossDistribution - convertedOn(form));
  const line8 = total(traditional, convertedOn);
  const line9 = add(under(filing, "ira_pro_rata", cents(basis.yearEndValue)), line7, line8);
  const line10 = under(filing, "ira_basis", lesser(ratio(line1.plus(line2), line9), ONE));
  const line11 = entered(filing, line8.times(line10));
  const line12 = entered(filing, line7.times(line10));
  const line15c = line7.minus(line12);

  const line19 = total(received, (form) => (form.code === "J" ? form.grossDistribution : 0n));
  const line25c = excess(line19, under(filing, "roth_basis", cents(basis.rothBasis)));
  if (line25c.isPositive && line8.isPositive) {
    throw new InputError(
      "retirement: code J beyond roth_basis in the year of a conversion (Form 8606, line 24) is not supported",
    );
  }
  return {
    owner,
    line2,
    /** The basis that the year's distributions and conversions used up. */
    line13: line11.plus(line12),
    line15c,
    line18: line8.minus(line11),
    line25c,
    hasDistributions: traditional.length > 0,
    taxableShare: (amount: Amount) => (line7.isZero ? ZERO : entered(filing, line15c.times(ratio(amount, line7)))),
  };
}

export type Form8606 = NonNullable<ReturnType<typeof form8606>>;
