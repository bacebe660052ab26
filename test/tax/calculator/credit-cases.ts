import { child, cohabiting, head, job, joint, pension, single, type WorkedReturn } from "./build.js";

const care = (amount: number) => ({ care: [{ dependent: 0, amount }] });
const roth = (roth_contributions: number) => ({ ira_contributions: [{ roth_contributions }] });
const college = (tuition: number, boxes = {}) => ({
  tuition: [{ student: "taxpayer", tuition, half_time: true, ...boxes }],
});
const withOne = (age: number, facts: object, wages: number) => head({ dependents: [child(age, facts)], ...job(wages) });

export const CREDIT_CASES: WorkedReturn[] = [
  {
    why: "a child of 17 is an other dependent",
    given: head({ dependents: [child(16), child(17)], ...job(60_000) }),
    lines: { "1040.16": 4_241, "1040.19": 2_500 },
    rules: ["child_credit_age", "other_dependent_credit"],
  },
  {
    why: "a cent starts a phase-out step",
    given: head(job("200000.01")),
    lines: { "1040.19": 1_950 },
    rules: ["child_credit_phase_out"],
  },
  {
    why: "a surviving spouse phases out as a single filer does",
    given: head({ status: "surviving", ...job(210_000) }),
    lines: { "1040.19": 1_500 },
  },
  {
    why: "a child with an ITIN",
    given: withOne(5, { has_ssn: false }, 40_000),
    lines: { "1040.19": 500, "1040.27": 0 },
    rules: ["dependent_ssn"],
  },
  {
    why: "a child at home for half the year",
    given: withOne(5, { months_in_home: 6 }, 40_000),
    lines: { "1040.19": 500, "1040.27": 0 },
    rules: ["dependent_residency"],
  },
  {
    why: "a student of 23",
    given: withOne(23, { full_time_student: true }, 20_000),
    lines: { "1040.27": 4_213 },
    rules: ["student_child"],
  },
  { why: "a student of 24", given: withOne(24, { full_time_student: true }, 20_000), lines: { "1040.27": 0 } },
  {
    why: "a disabled child of 24",
    given: withOne(24, { disabled: true }, 20_000),
    lines: { "1040.27": 4_213 },
    rules: ["disabled_dependent"],
  },
  {
    why: "both refundable credits phase in",
    given: head(job(4_800)),
    lines: { "1040.27": 1_632, "1040.28": 345 },
    rules: ["eic_phase_in", "refundable_child_credit_earnings"],
  },
  {
    why: "both refundable credits at their maximum",
    given: head(job(20_000)),
    lines: { "1040.27": 4_213, "1040.28": 1_700 },
    rules: ["refundable_child_credit_limit"],
  },
  {
    why: "the child credit splits at the tax",
    given: head({ dependents: [child(3), child(9)], ...job(30_000) }),
    lines: { "1040.19": 810, "1040.27": 5_427, "1040.28": 3_190 },
    rules: ["eic_phase_out", "child_credit_limited_by_tax"],
  },
  {
    why: "unemployment phases out the earned income credit",
    given: head({ ...job(20_000), government_payments: [{ unemployment: 10_000 }] }),
    lines: { "1040.27": 3_050 },
    rules: ["eic_agi"],
  },
  { why: "no child, at 25", given: single({ taxpayer: { age: 25 }, ...job(9_000) }), lines: { "1040.27": 632 } },
  {
    why: "no child, at 24",
    given: single({ taxpayer: { age: 24 }, ...job(9_000, { federal_withheld: 100 }) }),
    lines: { "1040.27": 0 },
    rules: ["eic_age"],
  },
  ...[21, 70].map((age) => ({
    why: `a child with an ITIN lifts the age test, at ${age}`,
    given: head({ taxpayer: { age }, dependents: [{ ...child(4), has_ssn: false }], ...job(9_000) }),
    lines: { "1040.27": 632 },
  })),
  {
    why: "a dependent who is no qualifying child does not lift it",
    given: head({ taxpayer: { age: 21 }, dependents: [{ age: 60, relationship: "parent" }], ...job(9_000) }),
    lines: { "1040.27": 0, "1040.11": 9_000 },
  },
  {
    why: "a separate filer who lived with the spouse",
    given: cohabiting({ dependents: [child(5)], ...job(20_000) }),
    lines: { "1040.27": 0 },
    rules: ["eic_separate"],
  },
  {
    why: "a separate filer who lived apart",
    given: cohabiting({ lived_with_spouse: false, dependents: [child(5)], ...job(20_000) }),
    lines: { "1040.27": 4_213 },
  },
  {
    why: "three children, and investment income that bars the earned income credit",
    given: head({ dependents: [child(2), child(4), child(6)], ...job(4_000), interest: [{ interest: "11600.01" }] }),
    lines: { "1040.27": 0, "1040.28": 306 },
    rules: ["eic_investment_income", "refundable_child_credit_payroll"],
  },
  {
    why: "care at 22%",
    given: head({ ...job(40_000), ...care(4_000) }),
    lines: { "sch3.2": 660, "1040.19": 1_181 },
    rules: ["care_expense_limit", "care_phase_down"],
  },
  {
    why: "care for a child of 13",
    given: { ...withOne(13, {}, 40_000), ...care(4_000) },
    lines: { "sch3.2": 0 },
    rules: ["care_age"],
  },
  {
    why: "care, when a spouse earns little",
    given: joint({
      dependents: [child(4)],
      w2s: [{ wages: 80_000 }, { owner: "spouse", wages: 2_000 }],
      ...care(4_000),
    }),
    lines: { "sch3.2": 400 },
    rules: ["care_earned_income", "care_lowest_rate"],
  },
  {
    why: "care, when a spouse studies",
    given: joint({
      spouse: { age: 30, full_time_student: true },
      dependents: [child(2), child(4)],
      ...job(80_000),
      ...care(7_000),
    }),
    lines: { "sch3.2": 1_200 },
    rules: ["care_student_spouse"],
  },
  {
    why: "care and college on a separate return",
    given: cohabiting({ dependents: [child(4)], ...job(70_000), ...care(3_000), ...college(4_000) }),
    lines: { "sch3.2": 0, "sch3.3": 0, "1040.29": 0 },
    rules: ["care_separate", "education_barred"],
  },
  {
    why: "the full American opportunity credit",
    given: joint({
      dependents: [child(19, { full_time_student: true })],
      ...job(100_000),
      ...college(9_000, { student: 0 }),
    }),
    lines: { "sch3.3": 1_500, "1040.29": 1_000, "1040.19": 500 },
    rules: ["aotc_limit", "aotc_refundable"],
  },
  {
    why: "a scholarship",
    given: single({ ...job(50_000), ...college(5_000, { scholarships: 2_000 }) }),
    lines: { "f8863.7": 2_250, "1040.29": 900 },
    rules: ["scholarships"],
  },
  {
    why: "a graduate student, half phased out",
    given: single({ ...job(85_000), ...college(12_000, { graduate: true }) }),
    lines: { "sch3.3": 1_000, "1040.29": 0 },
    rules: ["aotc_eligibility", "lifetime_learning_limit", "education_phase_out"],
  },
  {
    why: "the top of the saver's first tier",
    given: single({ ...job(23_000), ...roth(1_000) }),
    lines: { "sch3.4": 500 },
  },
  {
    why: "the saver's second tier",
    given: single({ ...job(24_000), ...roth(3_000) }),
    lines: { "sch3.4": 400 },
    rules: ["saver_tiers", "saver_limit"],
  },
  {
    why: "a saver who also withdrew",
    given: single({ ...job(20_000), ...roth(2_000), ...pension(1_500) }),
    lines: { "sch3.4": 250 },
    rules: ["saver_distributions"],
  },
  {
    why: "a saver who studies",
    given: single({ taxpayer: { age: 26, full_time_student: true }, ...job(20_000), ...roth(2_000) }),
    lines: { "sch3.4": 0 },
    rules: ["saver_barred"],
  },
  {
    why: "education comes before saving in the tax limit",
    given: single({ ...job(22_000), ...roth(2_000), ...college(1_000) }),
    lines: { "1040.16": 740, "sch3.3": 600, "sch3.4": 140 },
    rules: ["credits_limited_by_tax"],
  },
  {
    why: "a small pension and no benefits",
    given: single({ taxpayer: { age: 66 }, ...pension(17_000) }),
    lines: { "1040.16": 45, "sch3.6d": 38 },
    rules: ["elderly_credit"],
  },
];
