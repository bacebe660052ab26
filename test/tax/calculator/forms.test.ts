import { expect, test } from "vitest";
import { calcTax1040 } from "../../../src/tax/calc.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { decidingRules, RULES } from "../../../src/tax/rules.js";
import { job, read, single } from "./build.js";
import { CASES } from "./cases.js";

test.each(CASES)("$why", ({ given, lines, rules = [] }) => {
  expect(calcTax1040(given, LAW_2024).lines).toMatchObject(lines);
  expect(decidingRules(read(given), LAW_2024)).toEqual(expect.arrayContaining(rules));
});

test("every rule has a worked case", () => {
  const covered = new Set(CASES.flatMap(({ rules = [] }) => rules));
  expect(RULES.map(({ id }) => id).filter((id) => !covered.has(id))).toEqual([]);
});

test("a rule that is met but moves no graded line decides nothing", () => {
  const highTaxesButNoItemizing = single(job(90_000, { state_withheld: 11_000 }));
  expect(decidingRules(read(highTaxesButNoItemizing), LAW_2024)).toEqual([]);
});

// The tax at the start of the top bracket, as printed in Rev. Proc. 2023-34, checks every bracket below it.
test.each([
  { status: "single", deduction: 14_600, top: 609_350, tax: 183_647.25 },
  { status: "joint", deduction: 29_200, top: 731_200, tax: 196_669.5 },
  { status: "separate", deduction: 14_600, top: 365_600, tax: 98_334.75 },
  { status: "head", deduction: 21_900, top: 609_350, tax: 181_954.5 },
  { status: "surviving", deduction: 29_200, top: 731_200, tax: 196_669.5 },
])("the rate schedule for $status", ({ status, deduction, top, tax }) => {
  const { lines } = calcTax1040(
    {
      ...single(job(top + deduction + 100)),
      status,
      spouse: status === "joint" ? { age: 40 } : null,
      dependents: [{ age: 5, relationship: "child" }],
      lived_with_spouse: false,
    },
    LAW_2024,
  );
  expect(lines["1040.16"]).toBe(Math.round(tax + 37));
});
