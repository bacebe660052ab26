import { describe, expect, test } from "vitest";
import { calcTax1040 } from "../../../src/tax/calc.js";
import { readHousehold } from "../../../src/tax/household/schema.js";
import { publishedLaw } from "../../../src/tax/law/index.js";
import { decidingRules, rulesOf } from "../../../src/tax/rules.js";
import { scopeOf } from "../../../src/tax/scope.js";
import { job, PLAIN_2024, read, single } from "./build.js";
import { CASES } from "./cases.js";
import { WIDE_CASES } from "./wide-cases.js";
import { CASES_2025, WIDE_CASES_2025 } from "./year-2025-cases.js";

const GROUPS = [
  { year: 2024, wide: false, cases: CASES },
  { year: 2024, wide: true, cases: WIDE_CASES },
  { year: 2025, wide: false, cases: CASES_2025 },
  { year: 2025, wide: true, cases: WIDE_CASES_2025 },
];

describe.each(GROUPS)("$year, wide $wide", ({ year, wide, cases }) => {
  const scope = scopeOf(publishedLaw(year), { wide });
  test.each(cases)("$why", ({ given, lines, rules = [] }) => {
    expect(calcTax1040(given, scope).lines).toMatchObject(lines);
    expect(decidingRules(readHousehold(given, scope.law), scope)).toEqual(expect.arrayContaining(rules));
  });
});

test("every rule has a worked case", () => {
  const covered = new Set(GROUPS.flatMap(({ cases }) => cases).flatMap(({ rules = [] }) => rules));
  expect(rulesOf(scopeOf(publishedLaw(2025), { wide: true })).filter((id) => !covered.has(id))).toEqual([]);
});

test("wide only adds lines: a household that needs the less common forms has the same totals without it", () => {
  for (const { given } of WIDE_CASES) {
    expect(calcTax1040(given, { ...PLAIN_2024, wide: true }).lines).toMatchObject(calcTax1040(given, PLAIN_2024).lines);
  }
});

test("a rule that is met but moves no graded line decides nothing", () => {
  const highTaxesButNoItemizing = single(job(90_000, { state_withheld: 11_000 }));
  expect(decidingRules(read(highTaxesButNoItemizing), PLAIN_2024)).toEqual([]);
});

// The tax at the start of the top bracket, as the year's revenue procedure prints it, checks every bracket below it.
test.each([
  { year: 2024, status: "single", deduction: 14_600, top: 609_350, tax: 183_647.25 },
  { year: 2024, status: "joint", deduction: 29_200, top: 731_200, tax: 196_669.5 },
  { year: 2024, status: "separate", deduction: 14_600, top: 365_600, tax: 98_334.75 },
  { year: 2024, status: "head", deduction: 21_900, top: 609_350, tax: 181_954.5 },
  { year: 2024, status: "surviving", deduction: 29_200, top: 731_200, tax: 196_669.5 },
  { year: 2025, status: "single", deduction: 15_750, top: 626_350, tax: 188_769.75 },
  { year: 2025, status: "joint", deduction: 31_500, top: 751_600, tax: 202_154.5 },
  { year: 2025, status: "separate", deduction: 15_750, top: 375_800, tax: 101_077.25 },
  { year: 2025, status: "head", deduction: 23_625, top: 626_350, tax: 187_031.5 },
  { year: 2025, status: "surviving", deduction: 31_500, top: 751_600, tax: 202_154.5 },
])("the rate schedule of $year for $status", ({ year, status, deduction, top, tax }) => {
  const given = {
    ...single(job(top + deduction + 100)),
    status,
    spouse: status === "joint" ? { age: 40 } : null,
    dependents: [{ age: 5, relationship: "child" }],
    lived_with_spouse: false,
  };
  expect(calcTax1040(given, scopeOf(publishedLaw(year))).lines["1040.16"]).toBe(Math.round(tax + 37));
});

test("no provision of 2025 cites a source for an earlier year", () => {
  const cites = Object.values(publishedLaw(2025)).flatMap((part) =>
    typeof part === "object" && "cite" in part ? part.cite : [],
  );
  expect(cites.filter((cite) => /2023/.test(cite))).toEqual([]);
});
