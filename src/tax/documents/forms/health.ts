import { MONTH_NAMES } from "../../../core/dates.js";
import type { Form1095A, Form1099Sa } from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import { BLANK, type Paper } from "../paper.js";

export function form1095A(form: Form1095A, cast: Cast): Paper {
  const roles = { issuer: "MARKETPLACE'S", recipient: "RECIPIENT'S", reference: "Account number" };
  const rows = MONTH_NAMES.map((name, index) => {
    const {
      premium = BLANK,
      benchmark = BLANK,
      advance = BLANK,
    } = form.months.find(({ month }) => month === index + 1) ?? {};
    return [name, premium, benchmark, advance];
  });
  return {
    kind: "1095_a",
    title: "Form 1095-A Health Insurance Marketplace Statement",
    year: cast.year,
    parties: cast.parties(`State of ${STATE} Marketplace`, form.owner, roles),
    fields: [["3", "Policy issuer's name", cast.firm("Health Plan")]],
    table: {
      columns: [
        "Month",
        "A Enrollment premiums",
        "B Second lowest cost silver plan premium",
        "C Advance payment of premium tax credit",
      ],
      rows,
    },
  };
}

export function form1099Sa(form: Form1099Sa, cast: Cast): Paper {
  return {
    kind: "1099_sa",
    title: "Form 1099-SA Distributions From an HSA, Archer MSA, or Medicare Advantage MSA",
    year: cast.year,
    parties: cast.parties(cast.firm("Health Savings"), form.owner),
    fields: [
      ["1", "Gross distribution", form.grossDistribution],
      ["2", "Earnings on excess contributions", BLANK],
      ["3", "Distribution code", form.code],
      ["5", "HSA", true],
      ["", "Part of box 1 spent on qualified medical expenses", form.qualifiedExpenses],
      ["", "Part of box 1 rolled over to another HSA", form.rolledOver],
    ],
  };
}
