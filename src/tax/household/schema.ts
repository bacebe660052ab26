import { InputError } from "../../core/errors.js";
import { halfAway } from "../../core/money.js";
import { type Amount, cents, excess, lesser } from "../amount.js";
import type { Law } from "../law/index.js";
import {
  box,
  count,
  date,
  FieldError,
  flag,
  list,
  money,
  numberOr,
  optional,
  record,
  type Shape,
  signedMoney,
  withDefault,
  word,
  yesOrNo,
} from "./fields.js";
import * as kinds from "./index.js";

const MAX_AGE = 125;
const MAX_AOTC_YEARS = 4;
const MAX_DEPENDENTS = 30;
const MAX_RECORDS = 1_000;
const MAX_ACTIVITIES = 100;
const MAX_LOTS = 100_000;

const owner = withDefault(word(kinds.OWNERS), "taxpayer");
const age = count(MAX_AGE);
const dependentIndex = count(MAX_DEPENDENTS - 1);

const records = <S extends Shape>(shape: S, most = MAX_RECORDS) => list(record({ owner, ...shape }), most);

const expenses = <const Category extends string>(categories: readonly Category[]) =>
  list(record({ category: word(categories), amount: money }), MAX_RECORDS);

const filer = record({ age, blind: flag, fullTimeStudent: flag });

const dependent = record({
  age,
  relationship: word(kinds.RELATIONSHIPS),
  monthsInHome: withDefault(count(12), 12),
  fullTimeStudent: flag,
  disabled: flag,
  hasSsn: withDefault(yesOrNo, true),
});

const toCents = ({ numerator, denominator }: Amount): bigint => halfAway(numerator * 100n, denominator);

const w2Boxes = record({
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
  retirementPlan: optional(yesOrNo),
  stateWithheld: box,
  localWithheld: box,
});

/** Boxes 3 to 6 that are left out are what an employer must put there. A zero would hide taxes and credits. */
function completeW2(form: ReturnType<typeof w2Boxes.read>, law: Law): kinds.W2 {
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
}

const lot = record({ acquired: date, sold: date, proceeds: money, basis: money, washSaleDisallowed: box });

const INCOME = {
  w2s: list(w2Boxes, MAX_RECORDS),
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
    code: word(kinds.DISTRIBUTION_CODES),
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
      entity: word(kinds.ENTITIES),
      ordinaryIncome: signedMoney,
      guaranteedPayments: box,
      selfEmploymentEarnings: withDefault(signedMoney, 0),
      passive: yesOrNo,
      w2Wages: box,
      ubia: box,
      sstb: flag,
    },
    MAX_ACTIVITIES,
  ),
  rentals: records(
    { rents: money, expenses: expenses(kinds.RENTAL_EXPENSES), activeParticipation: yesOrNo },
    MAX_ACTIVITIES,
  ),
};

const tuitionStatement = record({
  student: numberOr(dependentIndex, word(kinds.OWNERS)),
  tuition: money,
  scholarships: box,
  halfTime: yesOrNo,
  graduate: flag,
  priorAotcYears: withDefault(count(MAX_AOTC_YEARS), 0),
});

const OUTLAYS = {
  mortgages: records({ interest: money, principal: money, originated: date, points: box }),
  studentLoans: records({ interest: money }),
  tuition: list(tuitionStatement, MAX_DEPENDENTS + kinds.OWNERS.length),
  iraContributions: records({ traditionalContributions: box, rothContributions: box }),
  hsas: records({ coverage: word(kinds.HSA_COVERAGES), contributions: box }, kinds.OWNERS.length),
  gifts: records({ kind: word(kinds.GIFT_KINDS), amount: money }),
  medical: records({ amount: money, reimbursed: box }),
  propertyTaxes: records({ kind: withDefault(word(kinds.PROPERTY_KINDS), "real_estate"), amount: money }),
  care: list(record({ dependent: dependentIndex, amount: money }), MAX_RECORDS),
  educatorExpenses: records({ amount: money }),
  estimatedPayments: records({ authority: word(kinds.AUTHORITIES), amount: money }),
};

const household = record({
  status: word(kinds.FILING_STATUSES),
  taxpayer: filer,
  spouse: optional(filer),
  dependents: list(dependent, MAX_DEPENDENTS),
  claimedAsDependent: flag,
  livedWithSpouse: optional(yesOrNo),
  spouseItemizes: flag,
  itemizedLastYear: optional(yesOrNo),
  shortTermLossCarryover: box,
  longTermLossCarryover: box,
  ...INCOME,
  ...OUTLAYS,
});

/** As published in household.schema.json. */
export const HOUSEHOLD_JSON_SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "A household for tax1040",
  ...household.jsonSchema,
};

function readFields(input: unknown) {
  try {
    return household.read(input);
  } catch (error) {
    const namesNoField = error instanceof InputError && !(error instanceof FieldError);
    throw namesNoField ? new InputError(`a household ${error.message}`) : error;
  }
}

/** From a user's JSON. Its `InputError` names the field at fault. */
export function readHousehold(input: unknown, law: Law): kinds.Household {
  const given = readFields(input);
  // Where these two matter, neither answer is safe to assume.
  const { livedWithSpouse, itemizedLastYear } = given;
  if (livedWithSpouse === undefined && given.status === "separate") {
    throw new FieldError("lived_with_spouse", "is required on a separate return");
  }
  if (itemizedLastYear === undefined && given.governmentPayments.some((form) => form.stateRefund > 0n)) {
    throw new FieldError("itemized_last_year", "is required with a state refund");
  }
  return Object.assign(given, {
    w2s: given.w2s.map((form) => completeW2(form, law)),
    livedWithSpouse: livedWithSpouse ?? false,
    itemizedLastYear: itemizedLastYear ?? false,
  });
}
