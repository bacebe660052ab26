import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { LAYOUTS, type Layout, renderPacket } from "../../../src/tax/documents/index.js";
import { print } from "../../../src/tax/documents/layouts.js";
import type { Paper } from "../../../src/tax/documents/paper.js";
import type { Household } from "../../../src/tax/household/index.js";
import { readHousehold } from "../../../src/tax/household/schema.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";

const render = (household: Household, layout: Layout, messy = false, seed = 0) =>
  renderPacket(household, { year: 2024, random: new Random(seed), messy, layoutOf: () => layout });

const paper: Paper = {
  kind: "sample",
  title: "Form 0",
  year: 2024,
  parties: [["", "Name", "Sam Sample"]],
  fields: [
    ["1", "Wages, tips", 123456789n],
    ["2", "Loss", -105n],
    ["3", "Empty", 0n],
    ["4", "Date", { date: "2024-03-05" }],
    ["5", "Box", true],
  ],
};

test.each([
  ["grid", ["1,234,567.89 |", "(1.05) |", "03/05/2024 |", "[X] |"]],
  ["listing", [" $1,234,567.89\n", " -$1.05\n", " $0.00\n", " Mar 5, 2024\n", " Yes\n", "Name: SAM SAMPLE"]],
  ["export", ['1,"Wages, tips",1234567.89\n', "2,Loss,-1.05\n4,Date,2024-03-05\n5,Box,Y\n"]],
] as const)("the %s layout spells amounts, dates and check boxes its own way", (layout, parts) => {
  for (const part of parts) expect(print(paper, layout)).toContain(part);
});

/** One of every record, which no sampler draws. */
const everything = readHousehold(
  {
    status: "joint",
    taxpayer: { age: 40 },
    spouse: { age: 41 },
    dependents: [{ age: 5, relationship: "child" }],
    w2s: [{ wages: "50000.11", federal_withheld: "4000.22", state_withheld: "900.33" }],
    interest: [{ interest: "100.44" }],
    dividends: [{ ordinary_dividends: "200.55" }],
    brokerage: [{ lots: [{ acquired: "2020-01-02", sold: "2024-03-04", proceeds: "900", basis: "500" }] }],
    retirement: [{ gross_distribution: "700", taxable_amount: "600", code: "7" }],
    government_payments: [{ unemployment: "300" }],
    social_security: [{ net_benefits: "9000" }],
    businesses: [{ forms_1099_nec: [{ compensation: "800" }], expenses: [{ category: "meals", amount: "50" }] }],
    k1s: [{ entity: "partnership", ordinary_income: "-400", passive: false }],
    rentals: [{ active_participation: true, rents: "1200", expenses: [{ category: "repairs", amount: "70" }] }],
    mortgages: [{ interest: "5000", principal: "90000", originated: "2019-05-06" }],
    student_loans: [{ interest: "250" }],
    tuition: [{ student: "spouse", half_time: true, tuition: "3000" }],
    ira_contributions: [{ traditional_contributions: "1000" }],
    hsas: [{ coverage: "self", contributions: "500" }],
    gifts: [{ kind: "cash", amount: "60" }],
    medical: [{ amount: "80" }],
    property_taxes: [{ kind: "real_estate", amount: "2000" }],
    care: [{ dependent: 0, amount: "1500" }],
    educator_expenses: [{ amount: "90" }],
    estimated_payments: [{ authority: "federal", amount: "400" }],
  },
  LAW_2024,
);

/** Copies of a value, each with one amount a cent larger or one yes or no reversed. */
function* nudged(value: unknown, path = ""): Generator<[path: string, changed: unknown]> {
  if (typeof value === "bigint") yield [path, value + 1n];
  else if (typeof value === "boolean") yield [path, !value];
  else if (typeof value === "object" && value !== null) {
    for (const [name, part] of Object.entries(value)) {
      for (const [place, changed] of nudged(part, `${path}.${name}`)) {
        yield [place, Object.assign(Array.isArray(value) ? [] : {}, value, { [name]: changed })];
      }
    }
  }
}

test.each(LAYOUTS)("every fact of a household shows in its packet, in the %s layout", (layout) => {
  const printed = (household: unknown) => [...render(household as Household, layout).values()].join("");
  const original = printed(everything);
  const unshown = [...nudged(everything)].filter(([, changed]) => printed(changed) === original);
  // These two are asked of separate filers only.
  expect(unshown.map(([path]) => path).sort()).toEqual([".livedWithSpouse", ".spouseItemizes"]);
  expect(original).toMatch(/^[\n -~]+$/);
});

test("identities cannot be real", () => {
  const text = [...render(everything, "export").values()].join("");
  const [ssns, eins] = [text.match(/\b\d{3}-\d\d-\d{4}\b/g) ?? [], text.match(/\b\d\d-\d{7}\b/g) ?? []];
  expect(new Set(ssns.map((ssn) => ssn.slice(0, 6)))).toEqual(new Set(["000-00"]));
  expect(new Set(eins.map((ein) => ein.slice(0, 2)))).toEqual(new Set(["00"]));
});

test("a messy packet keeps the people and the true amounts, and its file names say nothing", () => {
  for (let seed = 0; seed < 30; seed++) {
    const messy = render(everything, "export", true, seed);
    const documents = [...messy].filter(([path]) => path.startsWith("documents/"));
    expect(messy.get("meta.json")).toBe(render(everything, "export", false, seed).get("meta.json"));
    for (const [path] of documents) expect(path).toMatch(/^documents\/scan_\d\d\.txt$/);
    const thisYear = documents.map(([, text]) => text).filter((text) => text.includes("# Tax year: 2024"));
    for (const amount of ["50000.11", "4000.22", "900.33", "100.44", "200.55"]) {
      expect(thisYear.join("")).toContain(amount);
    }
  }
});
