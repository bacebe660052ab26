import { sum } from "../../../core/money.js";
import type { CarLoan, Form1098, Form1098E, Form1098T, Form5498, Household, Hsa } from "../../household/index.js";
import type { Cast, Roles } from "../cast.js";
import { BLANK, ifGiven, type Paper } from "../paper.js";

const roles = (issuer: string, recipient: string): Roles => ({ issuer, recipient, reference: "Account number" });

export function form1098(form: Form1098, cast: Cast): Paper {
  const lender = cast.firm("Mortgage Co", "Home Loans");
  return {
    kind: "1098",
    title: "Form 1098 Mortgage Interest Statement",
    year: cast.year,
    parties: cast.parties(lender, form.owner, roles("RECIPIENT'S/LENDER'S", "PAYER'S/BORROWER'S")),
    fields: [
      ["1", "Mortgage interest received from payer(s)/borrower(s)", form.interest],
      ["2", "Outstanding mortgage principal", form.principal],
      ["3", "Mortgage origination date", { date: form.originated }],
      ["4", "Refund of overpaid interest", BLANK],
      ["5", "Mortgage insurance premiums", cast.sometimes(300, 2400)],
      ["6", "Points paid on purchase of principal residence", form.points],
      ["9", "Number of properties securing the mortgage", "1"],
    ],
  };
}

/** For 2025 a lender owes the borrower a statement, and no form. */
export function carLoanStatement(loan: CarLoan, cast: Cast): Paper {
  const abroad = cast.random.pick(["Mexico", "Japan", "Germany", "Canada"]);
  return {
    kind: "car_loan_statement",
    title: "Vehicle Loan Interest Statement",
    year: cast.year,
    parties: cast.parties(cast.firm("Auto Finance"), loan.owner, roles("LENDER'S", "BORROWER'S")),
    fields: [
      ["", "Interest received in the year", loan.interest],
      ["", "Loan origination date", { date: loan.originated }],
      ["", "Vehicle identification number", `00000000${cast.number(9)}`],
      ["", "Condition when bought", loan.newVehicle ? "New" : "Used"],
      ["", "Country of final assembly", loan.assembledInUs ? "United States" : abroad],
    ],
    note: "The loan bought a passenger vehicle for personal use, and is secured by a first lien on it.",
  };
}

export function form1098E(form: Form1098E, cast: Cast): Paper {
  return {
    kind: "1098_e",
    title: "Form 1098-E Student Loan Interest Statement",
    year: cast.year,
    parties: cast.parties(cast.firm("Loan Servicing"), form.owner, roles("RECIPIENT'S/LENDER'S", "BORROWER'S")),
    fields: [
      ["1", "Student loan interest received by lender", form.interest],
      ["2", "Box 1 does not include loan origination fees or capitalized interest", false],
    ],
  };
}

export function form1098T(form: Form1098T, cast: Cast): Paper {
  return {
    kind: "1098_t",
    title: "Form 1098-T Tuition Statement",
    year: cast.year,
    parties: cast.parties(cast.firm("University", "College"), form.student, roles("FILER'S", "STUDENT'S")),
    fields: [
      ["1", "Payments received for qualified tuition and related expenses", form.tuition],
      ["4", "Adjustments made for a prior year", BLANK],
      ["5", "Scholarships or grants", form.scholarships],
      ["7", "Box 1 includes amounts for an academic period beginning next January to March", false],
      ["8", "At least half-time student", form.halfTime],
      ["9", "Graduate student", form.graduate],
    ],
  };
}

export function form5498(form: Form5498, cast: Cast): Paper {
  const { traditionalContributions: traditional, rothContributions: roth } = form;
  return {
    kind: "5498",
    title: "Form 5498 IRA Contribution Information",
    year: cast.year,
    parties: cast.parties(cast.firm("Trust Company"), form.owner, roles("TRUSTEE'S", "PARTICIPANT'S")),
    fields: [
      ["1", "IRA contributions (other than amounts in boxes 2-4, 8-10, 13a, and 14a)", traditional],
      ["2", "Rollover contributions", BLANK],
      ["3", "Roth IRA conversion amount", BLANK],
      ["5", "FMV of account", traditional + roth + cast.amount(100, 90000)],
      ["7", "IRA", traditional > 0n],
      ["7", "Roth IRA", roth > 0n],
      ["8", "SEP contributions", BLANK],
      ["10", "Roth IRA contributions", roth],
      ...ifGiven("", "Part of box 1 that the participant chooses not to deduct", form.nondeductible),
    ],
  };
}

export function form5498Sa(hsa: Hsa, { w2s }: Household, cast: Cast): Paper {
  const fromEmployers = sum(w2s.filter(({ owner }) => owner === hsa.owner).map(({ employerHsa }) => employerHsa));
  const total = hsa.contributions + fromEmployers;
  return {
    kind: "5498_sa",
    title: "Form 5498-SA HSA, Archer MSA, or Medicare Advantage MSA Information",
    year: cast.year,
    parties: cast.parties(cast.firm("Health Savings"), hsa.owner, roles("TRUSTEE'S", "PARTICIPANT'S")),
    fields: [
      ["1", "Employee's or self-employed person's Archer MSA contributions", BLANK],
      ["2", "Total contributions made in the year", total],
      ["4", "Rollover contributions", BLANK],
      ["5", "Fair market value of HSA, Archer MSA, or MA MSA", total + cast.amount(10, 20000)],
      ["6", "HSA", true],
      ["", "High-deductible health plan coverage, all year", hsa.coverage === "self" ? "Self-only" : "Family"],
    ],
    note: "Box 2 includes any employer contributions, which Form W-2 shows in box 12 with code W.",
  };
}
