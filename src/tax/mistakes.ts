/** The mistakes that preparers make. Each is a change to the facts or a rule left out, so a return can carry it through. */
import { InputError } from "../core/errors.js";
import type { Forms } from "./forms/form-1040.js";
import type { Household } from "./household/index.js";
import { fillForms } from "./return.js";
import type { RuleId } from "./rule-list.js";
import type { Scope } from "./scope.js";

export interface PreparerMistake {
  readonly name: string;
  readonly description: string;
  readonly waives?: RuleId;
  /** The facts as the preparer took them, or undefined where the household gives no room for this mistake. */
  misread?(household: Household): Household | undefined;
}

const RULES_LEFT_OUT: Partial<Record<RuleId, string>> = {
  state_refund: "taxed a state refund that brought no benefit",
  meals_limit: "deducted meals in full",
  holding_period: "took long-term lots for short-term ones",
  wash_sale: "allowed a wash sale's loss",
  capital_loss_carryover: "missed last year's capital loss",
  capital_loss_limit: "deducted a capital loss beyond the limit",
  benefits_second_tier: "taxed too little of the Social Security benefits",
  educator_limit: "did not limit educator expenses",
  ira_phase_out: "did not phase out the IRA deduction",
  student_loan_limit: "did not limit student loan interest",
  student_loan_phase_out: "did not phase out student loan interest",
  aged_addition: "missed the higher standard deduction for age",
  blind_addition: "missed the higher standard deduction for blindness",
  itemizing: "took the standard deduction, though itemizing gave more",
  medical_floor: "deducted medical costs without the floor",
  salt_cap: "did not cap state and local taxes",
  mortgage_limit: "did not limit mortgage interest",
  qbi_self_employment_tax: "did not reduce qualified business income by half the self-employment tax",
  qbi_income_limit: "did not limit the QBI deduction by taxable income",
  preferential_rates: "taxed dividends and gains at ordinary rates",
  early_distribution: "missed the tax on an early distribution",
  niit: "missed the net investment income tax",
  additional_medicare_wages: "missed the Additional Medicare Tax",
  child_credit_age: "took the child tax credit for a child who is too old",
  care_expense_limit: "did not limit care expenses",
  scholarships: "did not take scholarships off tuition",
};

type Lists = {
  [Name in keyof Household]-?: Household[Name] extends readonly unknown[] ? Name : never;
}[keyof Household];

const PAPERS_MISSED: Partial<Record<Lists, string>> = {
  interest: "Form 1099-INT",
  dividends: "Form 1099-DIV",
  governmentPayments: "Form 1099-G",
  retirement: "Form 1099-R",
  studentLoans: "Form 1098-E",
  estimatedPayments: "estimated payment",
  gifts: "gift",
  care: "care receipt",
};

const missedPaper = ([list, paper]: [string, string]): PreparerMistake => ({
  name: `missed-${paper.replace("Form ", "").replaceAll(" ", "-").toLowerCase()}`,
  description: `missed one ${paper}`,
  misread(household) {
    const papers = household[list as Lists];
    return papers.length > 0 ? { ...household, [list]: papers.slice(0, -1) } : undefined;
  },
});

const MISREADINGS: readonly PreparerMistake[] = [
  {
    name: "wages-from-box-5",
    description: "took Medicare wages for taxable wages",
    misread: (household) => ({
      ...household,
      w2s: household.w2s.map((form) => ({ ...form, wages: form.medicareWages })),
    }),
  },
  {
    name: "state-tax-as-federal",
    description: "added state withholding to federal withholding",
    misread: (household) => ({
      ...household,
      w2s: household.w2s.map((form) => ({ ...form, federalWithheld: form.federalWithheld + form.stateWithheld })),
    }),
  },
  {
    name: "filed-as-single",
    description: "filed as single, though a better status applied",
    misread: (household) =>
      ["head", "surviving"].includes(household.status) ? { ...household, status: "single" } : undefined,
  },
];

export const PREPARER_MISTAKES: readonly PreparerMistake[] = [
  ...Object.entries(RULES_LEFT_OUT).map(([rule, description]) => ({
    name: `no-${rule.replaceAll("_", "-")}`,
    description,
    waives: rule as RuleId,
  })),
  ...Object.entries(PAPERS_MISSED).map(missedPaper),
  ...MISREADINGS,
];

/** Those that leave out a rule which this return meets, or misread a fact that it has. */
export function possibleMistakes(household: Household, { law, arithmetic }: Scope): PreparerMistake[] {
  const met = new Set<RuleId>();
  fillForms(household, law, arithmetic, (rule, condition) => {
    if (condition) met.add(rule);
    return condition;
  });
  return PREPARER_MISTAKES.filter(({ waives, misread }) => (waives ? met.has(waives) : misread?.(household)));
}

/** The forms with these mistakes carried through. Undefined where one cannot be made, or leads outside our forms. */
export function formsWith(
  mistakes: readonly PreparerMistake[],
  given: Household,
  { law, arithmetic }: Scope,
): Forms | undefined {
  let household: Household | undefined = given;
  for (const { misread } of mistakes) household = household && misread ? misread(household) : household;
  if (!household) return undefined;
  const waived = mistakes.map(({ waives }) => waives);
  try {
    return fillForms(household, law, arithmetic, (rule, condition) => condition && !waived.includes(rule));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
