/** The lines of the less common forms, and what they change about the others. */
import { total, ZERO } from "../amount.js";
import type { Forms } from "../forms/form-1040.js";
import { inBox12 } from "../household/index.js";
import { has, isReported, type LineDefinition, nonZero, type Revision, when } from "./line.js";

const hasMarketplace = has("a Form 1095-A", (h) => h.marketplace);
const owesAmt = nonZero("sch2.2", (f) => [f.tax.f6251.line11]);
const hasPassiveLoss = when("f8582.3 is negative", ({ forms }) => forms.income.schE.f8582.line3.isNegative);
const onForms8606 = (line: "line15c" | "line18") => (f: Forms) =>
  total(f.income.retirement, ({ f8606 }) => f8606?.[line]);

const OTHER_INCOME = ["sch1.8b", "sch1.8f", "sch1.8g", "sch1.8z"] as const;
const OWNERS_DEDUCTIONS = ["sch1.16", "sch1.17"] as const;

export const WIDE_LINES = {
  "1040.1h": { label: "Disability pensions before retirement age", value: (f) => f.income.reported.line1h },
  "1040.1i": {
    label: "Nontaxable combat pay elected for the earned income credit",
    value: (f) => f.payments.line1i,
    from: ["1040.1z", "1040.11"],
    zeroIf: has("combat pay", (h) => h.w2s.filter((w2) => inBox12(w2, "combatPay") > 0n)),
  },
  "sch1.8b": { label: "Gambling winnings", value: (f) => f.income.sch1.other.line8b },
  "sch1.8f": {
    label: "Taxable HSA distributions",
    value: (f) => f.income.sch1.other.line8f,
    zeroIf: has("a Form 1099-SA", (h) => h.hsaDistributions),
  },
  "sch1.8g": { label: "Alaska Permanent Fund dividends", value: (f) => f.income.sch1.other.line8g },
  "sch1.8z": { label: "Other income, from box 3 of Form 1099-MISC", value: (f) => f.income.sch1.other.line8z },
  "sch1.16": {
    label: "Self-employed SEP deduction",
    value: (f) => f.income.sch1.fixed.line16,
    from: ["sch1.3", "sch1.15"],
  },
  "sch1.17": {
    label: "Self-employed health insurance deduction",
    value: (f) => f.income.sch1.fixed.line17,
    from: ["sch1.3", "sch1.15", "sch1.16"],
    zeroIf: has("a proprietor's health premiums", (h) => h.businesses.filter((each) => each.healthPremiums)),
  },
  "sch2.1a": {
    label: "Excess advance premium tax credit repayment",
    value: (f) => f.tax.f8962.line29,
    from: ["1040.11", "f8962.24"],
    zeroIf: hasMarketplace,
  },
  "sch2.2": {
    label: "Alternative minimum tax",
    value: (f) => f.tax.f6251.line11,
    from: ["1040.16", "sch2.1a", "sch3.1", "f6251.9"],
  },
  "sch2.13": { label: "Uncollected Social Security and Medicare tax", value: (f) => f.tax.sch2.line13 },
  "sch2.17c": {
    label: "Additional tax on HSA distributions",
    value: (f) => f.income.hsa.line17b,
    from: ["sch1.8f"],
    zeroIf: nonZero("sch1.8f", (f) => [f.income.hsa.line16]),
  },
  "sch3.9": {
    label: "Net premium tax credit",
    value: (f) => f.tax.f8962.line26,
    from: ["f8962.24"],
    zeroIf: hasMarketplace,
  },
  "schA.16": { label: "Gambling losses", value: (f) => f.deductions.schA?.line16 ?? ZERO, from: ["sch1.8b"] },
  "schC.30": {
    label: "Business use of the home",
    value: (f) => total(f.income.schedulesC, ({ office }) => office.deduction),
    from: ["schC.7", "schC.28"],
    zeroIf: has("a home office", (h) => h.businesses.filter((each) => each.homeOffice)),
  },
  "schD.18": { label: "28% rate gain", value: (f) => f.income.schD.line18, from: ["schD.7"] },
  "schD.19": { label: "Unrecaptured section 1250 gain", value: (f) => f.income.schD.line19, from: ["schD.7"] },
  "f8582.3": {
    label: "Passive income less passive losses, those of earlier years too, whether or not Form 8582 must be filed",
    value: (f) => f.income.schE.f8582.line3,
    onlyIf: { ...hasPassiveLoss, clause: "it is negative" },
  },
  "f8582.9": {
    label: "Special allowance for rental losses, whether or not Form 8582 must be filed",
    value: (f) => f.income.schE.f8582.line9,
    from: ["1040.1z", "1040.2b", "1040.3b", "1040.4b", "1040.5b", "1040.7", "sch1.3", "f8582.3"],
    zeroIf: hasPassiveLoss,
  },
  "f8606.14": {
    label: "Basis in traditional IRAs at the end of the year, of both filers",
    value: (f) => f.income.iraBasis,
    from: ["sch1.20", "f8606.15c", "f8606.18"],
    zeroIf: has("an IRA basis statement", (h) => h.iraBasis),
  },
  "f8606.15c": { label: "Taxable distributions of filers with an IRA basis statement", value: onForms8606("line15c") },
  "f8606.18": { label: "Taxable Roth conversions of filers with an IRA basis statement", value: onForms8606("line18") },
  "f8615.5": {
    label: "A child's net unearned income",
    value: (f) => f.tax.f8615?.line5 ?? ZERO,
    from: ["1040.1z", "1040.9", "1040.11", "1040.15"],
  },
  "f8615.13": {
    label: "The child's share of the tax at the parent's rates",
    value: (f) => f.tax.f8615?.line13 ?? ZERO,
    from: ["1040.3a", "1040.7", "1040.12", "f8615.5"],
    zeroIf: nonZero("f8615.5", (f) => [f.tax.f8615?.line5 ?? ZERO]),
  },
  "f8829.43": {
    label: "Home office operating expenses carried forward",
    value: (f) => total(f.income.schedulesC, ({ office }) => office.operatingCarryover),
    from: ["schC.7", "schC.28"],
  },
  "f8962.8a": {
    label: "Annual contribution, of a household that may take the credit",
    value: (f) => f.tax.f8962.line8a,
    from: ["1040.2a", "1040.6a", "1040.6b", "1040.11"],
  },
  "f8962.24": {
    label: "Total premium tax credit",
    value: (f) => f.tax.f8962.line24,
    from: ["f8962.8a"],
    zeroIf: hasMarketplace,
  },
  "f8995.16": {
    label: "Qualified business loss carried forward, as a positive amount (line 6 of Schedule C on Form 8995-A)",
    value: (f) => f.deductions.qbi.lossCarriedForward,
    from: ["sch1.3", "sch1.15", ...OWNERS_DEDUCTIONS, "schE.32"],
    zeroIf: when("the household has a qualified business loss from last year", ({ household }) =>
      Boolean(household.qbiLossCarryover),
    ),
  },
} as const satisfies Record<string, LineDefinition>;

export const WIDE_REVISIONS = {
  "1040.1z": { alsoFrom: ["1040.1h"] },
  "1040.4a": {
    onlyIf: when("differs from 1040.4b", ({ forms: { income } }) =>
      isReported(income.reported.line4a.minus(income.reported.line4b)),
    ),
  },
  "1040.4b": { alsoFrom: ["f8606.15c", "f8606.18"] },
  "1040.5a": {
    onlyIf: when("differs from 1040.5b", ({ forms: { income } }) =>
      isReported(income.reported.line5a.minus(income.reported.line5b)),
    ),
  },
  "1040.6b": { alsoFrom: OWNERS_DEDUCTIONS },
  "1040.8": { alsoFrom: OTHER_INCOME },
  "1040.10": { alsoFrom: OWNERS_DEDUCTIONS },
  "1040.13": { alsoFrom: OWNERS_DEDUCTIONS },
  "1040.16": { alsoFrom: ["schD.18", "schD.19", "f8615.5", "f8615.13"] },
  "1040.17": { label: "Amount from Schedule 2, line 3", alsoFrom: ["sch2.1a", "sch2.2"] },
  "1040.23": { alsoFrom: ["sch2.13", "sch2.17c"] },
  "1040.25c": { label: "Additional Medicare Tax withheld, and income tax withheld on Forms W-2G" },
  "1040.27": { alsoFrom: ["1040.1i"] },
  "1040.28": { alsoFrom: ["sch2.13"] },
  "1040.31": { alsoFrom: ["sch3.9"] },
  "sch1.3": { alsoFrom: ["schC.30"] },
  "sch1.5": { label: "Rentals, royalties, partnerships and S corporations" },
  "sch1.20": { alsoFrom: OWNERS_DEDUCTIONS },
  "sch1.21": { alsoFrom: OWNERS_DEDUCTIONS },
  "sch2.8": { alsoFrom: ["f8606.15c"] },
  "sch3.1": { alsoFrom: ["sch2.1a"] },
  "sch3.6d": { label: "Credit for the elderly or the disabled" },
  "schA.4": { alsoFrom: ["sch1.17", "sch2.1a", "sch3.9"] },
  "schA.17": { alsoFrom: ["schA.16"] },
  "schE.26": { label: "Rental income or allowed loss, and royalties", alsoFrom: ["f8582.3", "f8582.9"] },
  "schE.32": { alsoFrom: ["f8582.3", "f8582.9"] },
  "f6251.4": { onlyIf: owesAmt },
  "f6251.9": { onlyIf: owesAmt, alsoFrom: ["schD.18", "schD.19"] },
} as const satisfies Record<string, Revision>;
