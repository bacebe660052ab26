import { max } from "../../../core/money.js";
import {
  type Form1099G,
  type Form1099R,
  type Household,
  isFromIra,
  isFromOwnTraditionalIra,
  isRollover,
  type Ssa1099,
} from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import { BLANK, ifGiven, type Paper } from "../paper.js";

export function form1099R(form: Form1099R, { iraBasis }: Household, cast: Cast): Paper {
  const recoversContributions = !isFromIra(form) && !isRollover(form);
  const hasBasis = isFromOwnTraditionalIra(form) && iraBasis.some(({ owner }) => owner === form.owner);
  return {
    kind: "1099_r",
    title: "Form 1099-R Distributions From Pensions, Annuities, Retirement Plans, IRAs, etc.",
    year: cast.year,
    parties: cast.parties(cast.firm(isFromIra(form) ? "Trust Company" : "Retirement Plan"), form.owner),
    fields: [
      ["1", "Gross distribution", form.grossDistribution],
      ["2a", "Taxable amount", form.taxableAmount],
      ["2b", "Taxable amount not determined", hasBasis || form.code === "J"],
      ["2b", "Total distribution", isRollover(form)],
      ["3", "Capital gain (included in box 2a)", BLANK],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ["5", "Employee contributions", recoversContributions ? form.grossDistribution - form.taxableAmount : BLANK],
      ["7", "Distribution code(s)", form.code],
      ["7", "IRA/SEP/SIMPLE", form.ira],
      ["14", "State tax withheld", form.stateWithheld],
      ["15", "State", STATE],
      ["16", "State distribution", form.stateWithheld > 0n ? form.taxableAmount : BLANK],
      ...ifGiven("", "Converted to a Roth IRA (included in box 1)", form.converted),
      ...ifGiven("", "Paid before the plan's minimum retirement age", form.beforeRetirementAge),
    ],
  };
}

export function form1099G(form: Form1099G, cast: Cast): Paper {
  const agency = form.unemployment > 0n ? "Department of Labor" : "Department of Revenue";
  return {
    kind: "1099_g",
    title: "Form 1099-G Certain Government Payments",
    year: cast.year,
    parties: cast.parties(`State of ${STATE} ${agency}`, form.owner),
    fields: [
      ["1", "Unemployment compensation", form.unemployment],
      ["2", "State or local income tax refunds, credits, or offsets", form.stateRefund],
      ["3", "Box 2 amount is for tax year", form.stateRefund > 0n ? String(cast.year - 1) : ""],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ["5", "RTAA payments", BLANK],
      ["6", "Taxable grants", BLANK],
      ["10a", "State", STATE],
      ["11", "State income tax withheld", BLANK],
    ],
  };
}

export function ssa1099(form: Ssa1099, cast: Cast): Paper {
  const beneficiary = cast.person(form.owner);
  const repaid = cast.sometimes(20, 600) + max(0n, -form.netBenefits);
  return {
    kind: "ssa_1099",
    title: "Form SSA-1099 Social Security Benefit Statement",
    year: cast.year,
    parties: [
      ["1", "Name", beneficiary.name],
      ["2", "Beneficiary's Social Security Number", beneficiary.tin],
      ["7", "Address", cast.home],
      ["8", "Claim Number", `${cast.number(8)}A`],
    ],
    fields: [
      ["3", "Benefits Paid", form.netBenefits + repaid],
      ["4", "Benefits Repaid to SSA", repaid],
      ["5", "Net Benefits (Box 3 minus Box 4)", form.netBenefits],
      ["6", "Voluntary Federal Income Tax Withheld", form.federalWithheld],
      ["", "Medicare Part B premiums deducted from your benefits", form.medicarePremiums],
    ],
  };
}
