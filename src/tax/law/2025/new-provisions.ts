/** What Public Law 119-21 added from 2025. A law that lacks one of these parts lacks its form or worksheet too. */
import { code, dollars, dollarsByStatus, ofWideForms, plain, rate } from "../provision.js";

const SCHEDULE_1A = {
  tipsLimit: dollars("Qualified tips: limit for each return", code("224(b)(1)"), 25_000),
  overtimeLimit: dollarsByStatus("Qualified overtime: limit", code("225(b)(1)"), { joint: 25_000, others: 12_500 }),
  payStart: dollarsByStatus("Qualified tips and overtime: phase-out start", code("224(b)(2), 225(b)(2)"), {
    joint: 300_000,
    others: 150_000,
  }),
  payStepReduction: dollars(
    "Qualified tips and overtime: reduction for each whole phase-out step",
    code("224(b)(2), 225(b)(2)"),
    100,
  ),
  step: dollars(
    "Tips, overtime and car loan interest: income in each phase-out step",
    code("224(b)(2), 225(b)(2), 163(h)(4)(C)"),
    1_000,
  ),
  carLoanLimit: dollars("Car loan interest: limit", code("163(h)(4)(C)(i)"), 10_000),
  carLoanFirstDay: plain("Car loan interest: first origination date", code("163(h)(4)(B)(i)"), "2025-01-01"),
  carLoanStart: dollarsByStatus("Car loan interest: phase-out start", code("163(h)(4)(C)(ii)"), {
    joint: 200_000,
    others: 100_000,
  }),
  carLoanStepReduction: dollars(
    "Car loan interest: reduction for each phase-out step or part of one",
    code("163(h)(4)(C)(ii)"),
    200,
  ),
  seniorAmount: dollars("Deduction for seniors: amount for each", code("151(d)(5)(C)(i)"), 6_000),
  seniorStart: dollarsByStatus("Deduction for seniors: phase-out start", code("151(d)(5)(C)(iii)"), {
    joint: 150_000,
    others: 75_000,
  }),
  seniorPhaseOutRate: rate("Deduction for seniors: phase-out rate for each", code("151(d)(5)(C)(iii)"), "6"),
};

const SALT_PHASE_DOWN = {
  start: dollarsByStatus("State and local taxes: phase-down start", code("164(b)(7)(B)(ii)"), {
    separate: 250_000,
    others: 500_000,
  }),
  rate: rate(
    "State and local taxes: phase-down rate, before a separate filer's cap is halved",
    code("164(b)(7)(B)(i)"),
    "30",
  ),
  floor: dollarsByStatus("State and local taxes: lowest cap", code("164(b)(7)(B)(iii)"), {
    separate: 5_000,
    others: 10_000,
  }),
};

export const NEW_PROVISIONS = {
  schedule1A: SCHEDULE_1A,
  saltPhaseDown: SALT_PHASE_DOWN,
  ...ofWideForms({
    childCreditFilersWithSsn: plain(
      "Child tax credit: filers who must have a Social Security number",
      code("24(h)(7)"),
      1,
    ),
  }),
};
