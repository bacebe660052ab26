import { z } from "zod";
import { dateInput, wordInput } from "../../core/input.js";
import { halfAway } from "../../core/money.js";
import { type Amount, cents, excess, lesser } from "../amount.js";
import { LAW_2024 } from "../law/y2024.js";
import { box, count, flag, list, money, record, signedMoney } from "./fields.js";
import * as kinds from "./index.js";

const MAX_AGE = 125;
const MAX_DEPENDENTS = 30;
const MAX_RECORDS = 1_000;
const MAX_ACTIVITIES = 100;
const MAX_LOTS = 100_000;

const owner = wordInput(kinds.OWNERS).prefault("taxpayer");
const age = count(MAX_AGE);
const dependentIndex = count(MAX_DEPENDENTS - 1);

const records = <Shape extends z.ZodRawShape>(shape: Shape, most = MAX_RECORDS) =>
  list(record({ owner, ...shape }), most);

const expenses = <const Category extends string>(categories: readonly Category[]) =>
  list(record({ category: wordInput(categories), amount: money }), MAX_RECORDS);

const filer = record({ age, blind: flag, fullTimeStudent: flag });

const dependent = record({
  age,
  relationship: wordInput(kinds.RELATIONSHIPS),
  monthsInHome: count(12).prefault(12),
  fullTimeStudent: flag,
  disabled: flag,
  hasSsn: z.boolean().default(true),
});

const toCents = ({ numerator, denominator }: Amount): bigint => halfAway(numerator * 100n, denominator);

/** Boxes 3 to 6 that are left out are what an employer must put there. A zero would hide taxes and credits. */
const w2 = record({
  owner,
  wages: money,
  federalWithheld: box,
  socialSecurityWages: money.optional(),
  socialSecurityTax: money.optional(),
  medicareWages: money.optional(),
  medicareTax: money.optional(),
  dependentCareBenefits: box,
  electiveDeferrals: box,
  employerHsa: box,
  retirementPlan: z.boolean().optional(),
  stateWithheld: box,
  localWithheld: box,
}).transform((form): kinds.W2 => {
  const law = LAW_2024;
  const pay = form.wages + form.electiveDeferrals;
  const { medicareWages = pay, socialSecurityWages = toCents(lesser(cents(pay), law.wageBase.value)) } = form;
  const additionalTax = excess(cents(medicareWages), law.additionalMedicareWithholdingStart.value).times(
    law.additionalMedicareRate.value,
  );
  const {
    socialSecurityTax = toCents(cents(socialSecurityWages).times(law.employeeSocialSecurityRate.value)),
    medicareTax = toCents(cents(medicareWages).times(law.employeeMedicareRate.value).plus(additionalTax)),
    retirementPlan = form.electiveDeferrals > 0n,
  } = form;
  return { ...form, socialSecurityWages, socialSecurityTax, medicareWages, medicareTax, retirementPlan };
});

const lot = record({ acquired: dateInput, sold: dateInput, proceeds: money, basis: money, washSaleDisallowed: box });

const distributionCode = z.preprocess(
  (value) => (typeof value === "string" || typeof value === "number" ? String(value).trim().toUpperCase() : value),
  z.enum(kinds.DISTRIBUTION_CODES),
);

const INCOME = {
  w2s: list(w2, MAX_RECORDS),
  interest: records({
    interest: box,
    earlyWithdrawalPenalty: box,
    treasuryInterest: box,
    federalWithheld: box,
    foreignTax: box,
    taxExemptInterest: box,
    privateActivityInterest: box,
  }),
  dividends: records({
    ordinaryDividends: box,
    qualifiedDividends: box,
    capitalGainDistributions: box,
    federalWithheld: box,
    section199aDividends: box,
    foreignTax: box,
    exemptInterestDividends: box,
  }),
  brokerage: records({ lots: list(lot, MAX_LOTS), federalWithheld: box }),
  retirement: records({
    grossDistribution: money,
    taxableAmount: money,
    federalWithheld: box,
    code: distributionCode,
    ira: flag,
    stateWithheld: box,
  }),
  governmentPayments: records({ unemployment: box, stateRefund: box, federalWithheld: box }),
  socialSecurity: records({ netBenefits: money, federalWithheld: box, medicarePremiums: box }),
  businesses: records(
    {
      forms1099Nec: list(record({ compensation: money, federalWithheld: box }), MAX_RECORDS),
      otherReceipts: box,
      returnsAndAllowances: box,
      costOfGoodsSold: box,
      expenses: expenses(kinds.BUSINESS_EXPENSES),
      ubia: box,
      sstb: flag,
    },
    MAX_ACTIVITIES,
  ),
  k1s: records(
    {
      entity: wordInput(kinds.ENTITIES),
      ordinaryIncome: signedMoney,
      guaranteedPayments: box,
      selfEmploymentEarnings: signedMoney.prefault(0),
      passive: z.boolean(),
      w2Wages: box,
      ubia: box,
      sstb: flag,
    },
    MAX_ACTIVITIES,
  ),
  rentals: records(
    { rents: money, expenses: expenses(kinds.RENTAL_EXPENSES), activeParticipation: z.boolean() },
    MAX_ACTIVITIES,
  ),
};

const tuitionStatement = record({
  student: z.union([wordInput(kinds.OWNERS), dependentIndex], {
    error: 'must be "taxpayer", "spouse" or the index of a dependent, from 0',
  }),
  tuition: money,
  scholarships: box,
  halfTime: z.boolean(),
  graduate: flag,
  priorAotcYears: count(LAW_2024.aotcYears.value).prefault(0),
});

const OUTLAYS = {
  mortgages: records({ interest: money, principal: money, originated: dateInput, points: box }),
  studentLoans: records({ interest: money }),
  tuition: list(tuitionStatement, MAX_DEPENDENTS + kinds.OWNERS.length),
  iraContributions: records({ traditionalContributions: box, rothContributions: box }),
  hsas: records({ coverage: wordInput(kinds.HSA_COVERAGES), contributions: box }, kinds.OWNERS.length),
  gifts: records({ kind: wordInput(kinds.GIFT_KINDS), amount: money }),
  medical: records({ amount: money, reimbursed: box }),
  propertyTaxes: records({ kind: wordInput(kinds.PROPERTY_KINDS).prefault("real_estate"), amount: money }),
  care: list(record({ dependent: dependentIndex, amount: money }), MAX_RECORDS),
  educatorExpenses: records({ amount: money }),
  estimatedPayments: records({ authority: wordInput(kinds.AUTHORITIES), amount: money }),
};

/** A user's household. For its JSON Schema, call `z.toJSONSchema` with `io: "input"`. */
export const householdSchema = record({
  status: wordInput(kinds.FILING_STATUSES),
  taxpayer: filer,
  spouse: filer.optional(),
  dependents: list(dependent, MAX_DEPENDENTS),
  claimedAsDependent: flag,
  livedWithSpouse: z.boolean().optional(),
  spouseItemizes: flag,
  itemizedLastYear: z.boolean().optional(),
  shortTermLossCarryover: box,
  longTermLossCarryover: box,
  ...INCOME,
  ...OUTLAYS,
}).transform((given, context): kinds.Household => {
  // Where these two matter, neither answer is safe to assume.
  const { livedWithSpouse, itemizedLastYear } = given;
  const demand = (field: string, message: string) => context.addIssue({ code: "custom", path: [field], message });
  if (livedWithSpouse === undefined && given.status === "separate") {
    demand("lived_with_spouse", "is required on a separate return");
  }
  if (itemizedLastYear === undefined && given.governmentPayments.some((form) => form.stateRefund > 0n)) {
    demand("itemized_last_year", "is required with a state refund");
  }
  return { ...given, livedWithSpouse: livedWithSpouse ?? false, itemizedLastYear: itemizedLastYear ?? false };
});
