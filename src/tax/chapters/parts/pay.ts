/** What a Form W-2 can hold beside plain wages. Each changes the job that was added last. */
import { max, min } from "../../../core/money.js";
import type { Box12Code, Cents, W2 } from "../../household/index.js";
import { atRate, type Draft, inCents } from "../draft.js";

const lastJob = (draft: Draft): W2 | undefined => draft.household.w2s.at(-1);

/** Tips that are part of the wages. Most are from an occupation that Schedule 1-A lists. */
export function tips(draft: Draft, amount: Cents): void {
  const w2 = lastJob(draft);
  if (!w2) return;
  const socialSecurityTips = min(amount, draft.percentOf(w2.wages, 45, 60));
  const qualifies = draft.law.schedule1A !== undefined && draft.random.chance(0.9);
  draft.amend("w2s", {
    socialSecurityTips,
    socialSecurityWages: w2.socialSecurityWages - socialSecurityTips,
    ...(qualifies && { qualifiedTips: socialSecurityTips }),
  });
}

/** In whole dollars, so that it is the same whether a statement shows the premium or all of the overtime pay. */
export function overtime(draft: Draft, premium: Cents): void {
  const wages = lastJob(draft)?.wages ?? 0n;
  const qualifiedOvertime = (min(premium, wages / 10n) / 100n) * 100n;
  if (qualifiedOvertime > 0n) draft.amend("w2s", { qualifiedOvertime });
}

/** An entry in box 12. Pay that box 1 leaves out still bears payroll taxes. */
export function coded(draft: Draft, code: Box12Code, amount: Cents, untaxedPay = 0n): void {
  const w2 = lastJob(draft);
  if (!w2) return;
  const { law } = draft;
  const room = max(0n, inCents(law.wageBase) - w2.socialSecurityWages - (w2.socialSecurityTips ?? 0n));
  const withinBase = min(untaxedPay, room);
  draft.amend("w2s", {
    box12: [...(w2.box12 ?? []), { code, amount }],
    socialSecurityWages: w2.socialSecurityWages + withinBase,
    socialSecurityTax: w2.socialSecurityTax + atRate(withinBase, law.employeeSocialSecurityRate),
    medicareWages: w2.medicareWages + untaxedPay,
    medicareTax: w2.medicareTax + atRate(untaxedPay, law.employeeMedicareRate),
  });
}

export function otherPlan(draft: Draft): void {
  const code = draft.random.pick(["E", "G", "S", "AA", "BB"] as const);
  const amount = draft.between(400, 2_600);
  coded(draft, code, amount, code.length === 1 ? amount : 0n);
  if (code !== "G") draft.amend("w2s", { retirementPlan: true });
}

/** Payroll taxes on tips or on life insurance that the employer could not take out of the wages. */
export function uncollectedTaxes(draft: Draft): void {
  const w2 = lastJob(draft);
  if (!w2) return;
  const { law } = draft;
  const pay = draft.percentOf(w2.socialSecurityWages, 2, 9);
  const [socialSecurity, medicare] = [
    atRate(pay, law.employeeSocialSecurityRate),
    atRate(pay, law.employeeMedicareRate),
  ];
  const onTips = draft.random.chance(0.7);
  if (onTips) tips(draft, 3n * pay);
  coded(draft, onTips ? "A" : "M", socialSecurity);
  coded(draft, onTips ? "B" : "N", medicare);
  draft.amend("w2s", {
    socialSecurityTax: w2.socialSecurityTax - socialSecurity,
    medicareTax: w2.medicareTax - medicare,
  });
}
