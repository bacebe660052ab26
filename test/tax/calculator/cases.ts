import { CREDIT_CASES } from "./credit-cases.js";
import { INCOME_CASES } from "./income-cases.js";
import { DEDUCTION_CASES, TAX_CASES } from "./tax-cases.js";

export const CASES = [...INCOME_CASES, ...DEDUCTION_CASES, ...TAX_CASES, ...CREDIT_CASES];
