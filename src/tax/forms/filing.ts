import { required } from "../../core/errors.js";
import { type Amount, lesser, ZERO } from "../amount.js";
import type { Arithmetic } from "../arithmetic.js";
import type { Filer, Household, Owned, Owner } from "../household/index.js";
import type { Figures } from "../law/figures.js";
import type { Law } from "../law/index.js";
import type { RuleId } from "../rule-list.js";

/** What every form is given. */
export interface Filing {
  readonly household: Household;
  /** As this return's filing status sees it. */
  readonly law: Figures;
  readonly wholeLaw: Law;
  readonly arithmetic: Arithmetic;
  readonly filers: readonly (Filer & Owned)[];
  /** Every special case passes through here, so that a rule can be waived to see what it decides. */
  applies(rule: RuleId, condition: boolean): boolean;
}

export const capped = (filing: Filing, rule: RuleId, amount: Amount, limit: Amount): Amount =>
  filing.applies(rule, amount.exceeds(limit)) ? limit : amount;

/** An amount that exists only because of a rule. */
export const under = (filing: Filing, rule: RuleId, amount: Amount): Amount =>
  filing.applies(rule, !amount.isZero) ? amount : ZERO;

/** An amount as a line of a form or schedule takes it. The lines of a worksheet do not pass through here. */
export const entered = ({ arithmetic }: Filing, amount: Amount): Amount => arithmetic.enter(amount);

export const ownedBy = <T extends Owned>(owner: Owner, records: readonly T[]): readonly T[] =>
  records.length === 0 ? records : records.filter((record) => record.owner === owner);

/** A separate filer who lived with the spouse at any time loses several allowances. */
export const cohabitsSeparately = ({ household }: Filing): boolean =>
  household.status === "separate" && household.livedWithSpouse;

/** From a list whose last entry stands for "or more". */
export const entryFor = (list: readonly Amount[], index: number): Amount =>
  required(list[Math.min(index, list.length - 1)], "entry of a table of law");

/** Applies graduated rates. A rate that has no top has no upper limit. */
export function graduated(amount: Amount, rates: readonly Amount[], tops: readonly Amount[]): Amount {
  let tax = ZERO;
  let bottom = ZERO;
  for (let index = 0; index < rates.length && amount.exceeds(bottom); index++) {
    const top = lesser(amount, tops[index] ?? amount);
    tax = tax.plus(top.minus(bottom).times(entryFor(rates, index)));
    bottom = top;
  }
  return tax;
}
