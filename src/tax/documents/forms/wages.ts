import type { W2 } from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import { BLANK, type Field, type Paper } from "../paper.js";

const EMPLOYERS = ["Logistics Inc", "Foods LLC", "Software Corp", "Health System", "Tooling Co", "School District"];

const FIRST_LETTER = "a".charCodeAt(0);

/** Treasury's codes for bartenders, wait staff, and barbers and hairdressers. */
const TIPPED_OCCUPATIONS = ["101", "102", "603"];

/** Payroll systems fill 12a to 12d in no fixed order. Code DD, the cost of health cover, is only informative. */
function box12(form: W2, cast: Cast): Field[] {
  const codes = Object.entries({ D: form.electiveDeferrals, W: form.employerHsa, DD: cast.sometimes(4000, 19000) });
  const others = (form.box12 ?? []).map(({ code, amount }): [string, bigint] => [code, amount]);
  return cast.random
    .shuffle([...codes, ...others].filter(([, amount]) => amount > 0n))
    .map(([code, amount], position) => [`12${String.fromCharCode(FIRST_LETTER + position)}`, `Code ${code}`, amount]);
}

/** The form for 2025 has no box for qualified tips: box 7 shows them, and the employer adds the occupation. */
function tipsInBox14({ qualifiedTips, socialSecurityTips }: W2, cast: Cast): Field[] {
  if (!qualifiedTips) return [];
  const occupation: Field = ["14", "Other: Treasury tipped occupation code", cast.random.pick(TIPPED_OCCUPATIONS)];
  return qualifiedTips === socialSecurityTips
    ? [occupation]
    : [occupation, ["14", "Other: qualified tips", qualifiedTips]];
}

/** How a pay statement may show overtime, and how many times the premium that is. */
const OVERTIME_ROWS = [
  ["Overtime premium (the half in time and a half)", 1n],
  ["Overtime at time and a half", 3n],
  ["Overtime at double time", 4n],
] as const;

/** Nor has it a box for overtime. The last pay statement of the year shows it. */
function payStatement(form: W2, premium: bigint, employer: string, cast: Cast): Paper {
  const possible = OVERTIME_ROWS.filter(
    ([, times]) => times === 1n || (premium % 100n === 0n && times * premium <= form.wages),
  );
  const [row, times] = cast.random.pick(possible);
  return {
    kind: "pay_statement",
    title: "Year-End Pay Statement",
    year: cast.year,
    parties: [
      ["", "Employer", employer],
      ["", "Employee", cast.person(form.owner).name],
      ["", "Statement number", cast.number(8)],
    ],
    fields: [
      ["", "Year to date: other taxable pay", form.wages - times * premium],
      ["", `Year to date: ${row}`, times * premium],
    ],
    note: "Overtime is for hours beyond 40 in a week, under the Fair Labor Standards Act. Form W-2 includes all of this pay.",
  };
}

export function wagePapers(form: W2, cast: Cast): Paper[] {
  const paper = w2(form, cast);
  const employer = String(paper.parties.find(([box]) => box === "c")?.[2]);
  return form.qualifiedOvertime ? [paper, payStatement(form, form.qualifiedOvertime, employer, cast)] : [paper];
}

function w2(form: W2, cast: Cast): Paper {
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
      ["7", "Social security tips", form.socialSecurityTips ?? BLANK],
      ["8", "Allocated tips", BLANK],
      ["10", "Dependent care benefits", form.dependentCareBenefits],
      ["11", "Nonqualified plans", BLANK],
      ...box12(form, cast),
      ["13", "Statutory employee", false],
      ["13", "Retirement plan", form.retirementPlan],
      ["14", `Other: ${cast.random.pick(["union dues", "parking", "uniforms"])}`, cast.sometimes(60, 900)],
      ...tipsInBox14(form, cast),
      ["15", "State", STATE],
      ["16", "State wages, tips, etc.", form.stateWithheld > 0n ? form.wages : BLANK],
      ["17", "State income tax", form.stateWithheld],
      ["18", "Local wages, tips, etc.", local ? form.medicareWages : BLANK],
      ["19", "Local income tax", form.localWithheld],
      ["20", "Locality name", local ? "Anytown" : ""],
    ],
  };
}
