import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { add, cents, centsFromHalfDollar, toDollars, usd, whole } from "../../../src/tax/amount.js";
import { answerKey, type LineId, linesOf } from "../../../src/tax/catalogue/index.js";
import type { Household } from "../../../src/tax/household/index.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { computeReturn } from "../../../src/tax/return.js";
import { job, PLAIN_2024, read, single } from "./build.js";
import { mixed, WORKED } from "./mixed.js";

const LINES = linesOf(PLAIN_2024);
const RETURNS = Array.from({ length: 600 }, (_, index) => computeReturn(mixed(new Random("mixed", index)), LAW_2024));

const unrounded = (household: Household) => Object.values(computeReturn(household, LAW_2024).lines).map(toDollars);

function mapDocuments(household: Household, change: (records: Record<string, unknown>[]) => object[]): Household {
  const lists = Object.entries(household).filter(([name, value]) => Array.isArray(value) && name !== "dependents");
  return { ...household, ...Object.fromEntries(lists.map(([name, records]) => [name, change(records)])) };
}

test.each<LineId>([
  "1040.8",
  "1040.9",
  "1040.10",
  "1040.14",
  "1040.18",
  "1040.20",
  "1040.21",
  "1040.23",
  "1040.24",
  "1040.25d",
  "1040.32",
  "1040.33",
  "sch1.5",
  "sch2.11",
  "schA.17",
  "schD.16",
])("%s is exactly the sum of the lines that it depends on", (id) => {
  const parts = LINES.find((line) => line.id === id)?.dependsOn ?? [];
  const wrong = RETURNS.filter(
    ({ lines }) => !add(...parts.map((part) => lines[part as LineId])).minus(lines[id]).isZero,
  );
  expect(wrong).toEqual([]);
});

test("only income can be negative", () => {
  const signed = /^(1040\.(7|8|9|11)|sch1\.[35]|schC\.7|sch[DE]\..*|f6251\.4)$/;
  const negative = LINES.filter(
    ({ baseId: id }) => !signed.test(id) && RETURNS.some(({ lines }) => lines[id].isNegative),
  );
  expect(negative).toEqual([]);
});

test("the order of documents changes nothing", () => {
  for (const { household } of RETURNS) {
    expect(unrounded(mapDocuments(household, (records) => records.toReversed()))).toEqual(unrounded(household));
  }
});

test("which spouse comes first changes nothing", () => {
  const other = (member: unknown) => ({ taxpayer: "spouse", spouse: "taxpayer" })[String(member)] ?? member;
  for (const { household } of RETURNS) {
    if (!household.spouse) continue;
    const swapped = mapDocuments({ ...household, taxpayer: household.spouse, spouse: household.taxpayer }, (records) =>
      records.map((record) => ({ ...record, owner: other(record.owner), student: other(record.student) })),
    );
    expect(unrounded(swapped)).toEqual(unrounded(household));
  }
});

test("no line depends on itself, however indirectly", () => {
  const settled = new Set<string>();
  for (const _round of LINES) {
    for (const { id, dependsOn } of LINES) if (dependsOn.every((input) => settled.has(input))) settled.add(id);
  }
  expect(LINES.filter(({ id }) => !settled.has(id))).toEqual([]);
});

test("every line is graded on some return", () => {
  const returns = [...RETURNS, ...WORKED.map((household) => computeReturn(household, LAW_2024))];
  const graded = new Set(returns.flatMap((taxReturn) => Object.keys(answerKey(taxReturn, PLAIN_2024))));
  expect(LINES.map(({ id }) => id).filter((id) => !graded.has(id))).toEqual([]);
});

test("one job is graded on ten lines, none of them zero", () => {
  expect(
    answerKey(computeReturn(read(single(job(50_000, { federal_withheld: 5_000 }))), LAW_2024), PLAIN_2024),
  ).toEqual({
    "1040.1z": 50_000,
    "1040.9": 50_000,
    "1040.11": 50_000,
    "1040.12": 14_600,
    "1040.15": 35_400,
    "1040.16": 4_016,
    "1040.24": 4_016,
    "1040.25a": 5_000,
    "1040.33": 5_000,
    "1040.34": 984,
  });
});

test("thirds add up exactly, and know their distance from a half dollar", () => {
  const third = usd(1).over(whole(3));
  expect(add(third, third, third).minus(usd(1)).isZero).toBe(true);
  expect([cents(1_050n), cents(-1_048n), usd(7)].map(centsFromHalfDollar)).toEqual([0, 2, 50]);
});
