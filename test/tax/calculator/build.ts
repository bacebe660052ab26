import { readHousehold } from "../../../src/tax/household/schema.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import type { RuleId } from "../../../src/tax/rules.js";
import { scopeOf } from "../../../src/tax/scope.js";

/** Expected lines are model-worked from the forms, apart from the calculator. */
export interface WorkedReturn {
  why: string;
  given: Record<string, unknown>;
  lines: Record<string, number>;
  /** Rules that must be among those which decide the return. */
  rules?: RuleId[];
}

export const PLAIN_2024 = scopeOf(LAW_2024);

const adult = { age: 40 };
export const child = (age: number, facts = {}) => ({ age, relationship: "child", ...facts });

export const single = (facts = {}) => ({ status: "single", taxpayer: adult, ...facts });
export const joint = (facts = {}) => single({ status: "joint", spouse: adult, ...facts });
export const head = (facts = {}) => single({ status: "head", dependents: [child(5)], ...facts });
export const cohabiting = (facts = {}) => single({ status: "separate", lived_with_spouse: true, ...facts });

export const job = (wages: number | string, boxes = {}) => ({ w2s: [{ wages, ...boxes }] });
export const profit = (amount: number) => ({ businesses: [{ other_receipts: amount }] });
export const pension = (amount: number, code = "7") => ({
  retirement: [{ gross_distribution: amount, taxable_amount: amount, code }],
});
export const sCorporation = (ordinary_income: number, boxes = {}) => ({
  entity: "s_corporation",
  ordinary_income,
  passive: false,
  ...boxes,
});
export const lot = (gain: number, facts = {}) => ({
  acquired: "2020-01-15",
  sold: "2024-06-14",
  proceeds: 10_000 + gain,
  basis: 10_000,
  ...facts,
});
export const sales = (...lots: object[]) => ({ brokerage: [{ lots }] });

export const read = (given: unknown) => readHousehold(given, LAW_2024);
