import { halfAway, max, sum } from "../../../core/money.js";
import { type Amount, cents, excess, lesser } from "../../amount.js";
import type { Law } from "../../law/index.js";
import { box, code, list, money, optional, rareBox, rareFlag, record } from "../fields.js";
import { BOX_12_CODES, type Box12Entry, inBox12, type W2 } from "../index.js";
import { owner } from "./common.js";

const MAX_CODES = 30;

export const w2Boxes = record({
  owner,
  wages: money,
  federalWithheld: box,
  socialSecurityWages: optional(money),
  socialSecurityTax: optional(money),
  medicareWages: optional(money),
  medicareTax: optional(money),
  dependentCareBenefits: box,
  electiveDeferrals: box,
  employerHsa: box,
  retirementPlan: rareFlag,
  stateWithheld: box,
  localWithheld: box,
  socialSecurityTips: rareBox,
  box12: optional(list(record({ code: code(["D", "W", ...BOX_12_CODES]), amount: money }), MAX_CODES)),
  qualifiedTips: rareBox,
  qualifiedOvertime: rareBox,
});

type Given = ReturnType<typeof w2Boxes.read>;
type Sorted = Omit<Given, "box12"> & Pick<W2, "box12">;

/** Codes D and W have fields of their own. */
function withCodesSorted(form: Given): Sorted {
  const { box12 } = form;
  if (!box12) return form as Sorted;
  const under = (wanted: string) => sum(box12.map((entry) => (entry.code === wanted ? entry.amount : 0n)));
  return {
    ...form,
    electiveDeferrals: form.electiveDeferrals + under("D"),
    employerHsa: form.employerHsa + under("W"),
    box12: box12.filter((entry): entry is Box12Entry => entry.code !== "D" && entry.code !== "W"),
  };
}

/** A section 457(b) plan, with code G or EE, does not tick the retirement plan box. */
const hasPlan = (form: Sorted): boolean =>
  form.electiveDeferrals > 0n || (form.box12?.some((entry) => /^(E|F|S|AA|BB)$/.test(entry.code)) ?? false);

const toCents = ({ numerator, denominator }: Amount): bigint => halfAway(numerator * 100n, denominator);

/** Boxes 3 to 6 that are left out are what an employer must put there. A zero would hide taxes and credits. */
export function completeW2(given: Given, law: Law): W2 {
  const form = withCodesSorted(given);
  const pay = form.wages + form.electiveDeferrals + inBox12(form, "deferrals") + inBox12(form, "combatPay");
  const tips = form.socialSecurityTips ?? 0n;
  const medicareWages = form.medicareWages ?? pay;
  const socialSecurityWages =
    form.socialSecurityWages ?? max(0n, toCents(lesser(cents(pay), law.wageBase.value)) - tips);

  const socialSecurityTax = () =>
    toCents(cents(socialSecurityWages + tips).times(law.employeeSocialSecurityRate.value));
  const medicareTax = () => {
    const highWages = excess(cents(medicareWages), law.additionalMedicareWithholdingStart.value);
    const regularTax = cents(medicareWages).times(law.employeeMedicareRate.value);
    return toCents(regularTax.plus(highWages.times(law.additionalMedicareRate.value)));
  };
  return Object.assign(form, {
    socialSecurityWages,
    socialSecurityTax:
      form.socialSecurityTax ?? max(0n, socialSecurityTax() - inBox12(form, "uncollectedSocialSecurityTax")),
    medicareWages,
    medicareTax: form.medicareTax ?? max(0n, medicareTax() - inBox12(form, "uncollectedMedicareTax")),
    retirementPlan: form.retirementPlan ?? hasPlan(form),
  });
}
