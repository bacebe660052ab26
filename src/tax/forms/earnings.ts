import { type Amount, notBelowZero, total } from "../amount.js";
import type { Filer, Owned } from "../household/index.js";
import { type Filing, ownedBy } from "./filing.js";
import type { ScheduleSE } from "./schedule-se.js";

export interface Earner extends Filer, Owned {
  readonly wages: Amount;
  /** For the credits: a loss from self-employment reduces it. */
  readonly earnedIncome: Amount;
  /** For an IRA: such a loss does not. */
  readonly compensation: Amount;
}

/** What each filer earned, before any taxable dependent care benefits. */
export function earners({ household, filers }: Filing, schedulesSE: readonly ScheduleSE[]): Earner[] {
  return filers.map(({ owner, age, blind, fullTimeStudent }) => {
    const wages = total(ownedBy(owner, household.w2s), (w2) => w2.wages);
    const selfEmployed = total(ownedBy(owner, schedulesSE), (form) => form.line3.minus(form.line13));
    const earnedIncome = wages.plus(selfEmployed);
    const compensation = wages.plus(notBelowZero(selfEmployed));
    return { owner, age, blind, fullTimeStudent, wages, earnedIncome, compensation };
  });
}
