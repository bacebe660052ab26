import type { W2 } from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import { BLANK, type Field, type Paper } from "../paper.js";

const EMPLOYERS = ["Logistics Inc", "Foods LLC", "Software Corp", "Health System", "Tooling Co", "School District"];

/** Payroll systems fill 12a to 12d in no fixed order. Code DD, the cost of health cover, is only informative. */
function box12(form: W2, cast: Cast): Field[] {
  const codes = Object.entries({ D: form.electiveDeferrals, W: form.employerHsa, DD: cast.sometimes(4000, 19000) });
  return cast.random
    .shuffle(codes.filter(([, amount]) => amount > 0n))
    .map(([code, amount], position) => [`12${"abcd"[position]}`, `Code ${code}`, amount]);
}

export function w2(form: W2, cast: Cast): Paper {
  const employee = cast.person(form.owner);
  const local = form.localWithheld > 0n;
  return {
    kind: "w2",
    title: "Form W-2 Wage and Tax Statement",
    year: cast.year,
    parties: [
      ["a", "Employee's social security number", employee.tin],
      ["b", "Employer identification number (EIN)", cast.ein()],
      ["c", "Employer's name", cast.firm(...EMPLOYERS)],
      ["d", "Control number", cast.number(8)],
      ["e", "Employee's name", employee.name],
      ["f", "Employee's address", cast.home],
    ],
    fields: [
      ["1", "Wages, tips, other compensation", form.wages],
      ["2", "Federal income tax withheld", form.federalWithheld],
      ["3", "Social security wages", form.socialSecurityWages],
      ["4", "Social security tax withheld", form.socialSecurityTax],
      ["5", "Medicare wages and tips", form.medicareWages],
      ["6", "Medicare tax withheld", form.medicareTax],
      ["7", "Social security tips", BLANK],
      ["8", "Allocated tips", BLANK],
      ["10", "Dependent care benefits", form.dependentCareBenefits],
      ["11", "Nonqualified plans", BLANK],
      ...box12(form, cast),
      ["13", "Statutory employee", false],
      ["13", "Retirement plan", form.retirementPlan],
      ["14", `Other: ${cast.random.pick(["union dues", "parking", "uniforms"])}`, cast.sometimes(60, 900)],
      ["15", "State", STATE],
      ["16", "State wages, tips, etc.", form.stateWithheld > 0n ? form.wages : BLANK],
      ["17", "State income tax", form.stateWithheld],
      ["18", "Local wages, tips, etc.", local ? form.medicareWages : BLANK],
      ["19", "Local income tax", form.localWithheld],
      ["20", "Locality name", local ? "Anytown" : ""],
    ],
  };
}
