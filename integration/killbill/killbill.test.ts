import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { invoicesOf } from "../../src/billing/bill.js";
import { calculate, readScenario } from "../../src/billing/calc/calculate.js";
import { factsOf } from "../../src/billing/oracle/facts.js";
import { work } from "../../src/billing/oracle/oracle.js";
import { featuresOf } from "../../src/billing/presets/features.js";
import { EVIDENCE } from "../../src/billing/presets/warnings.js";
import { Random } from "../../src/core/random.js";
import { drawCase, KILL_BILL_PRESETS } from "./cases.js";

const CASES_PER_PRESET = 2000;

function killBillAmounts(subscriptions: object[]): string[][] {
  const source = join(import.meta.dirname, "Invoices.java");
  const jars = `${process.env.KILLBILL_JARS}/*`;
  const options = {
    input: JSON.stringify(subscriptions),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
  } as const;
  return JSON.parse(
    execFileSync("java", ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", jars, source], options),
  );
}

/** Kill Bill orders an invoice's items in its own way, and leaves out some of those that are zero. */
const comparable = (amounts: string[]): string =>
  amounts
    .filter((amount) => Number(amount) !== 0)
    .sort()
    .join(" ");

const drawn = KILL_BILL_PRESETS.flatMap((preset) =>
  Array.from({ length: CASES_PER_PRESET }, (_, index) => drawCase(new Random("killbill", preset, index), preset)),
);
const amounts = killBillAmounts(drawn.map(({ subscription }) => subscription));
const results = drawn.map(({ scenario }, index) => {
  const bill = calculate(scenario);
  const ours = comparable(invoicesOf(bill).flatMap(({ lines }) => lines.map(({ total }) => total)));
  const warnings = (bill.warnings ?? []).map((text) => text.replace(/^preset \S+ /, ""));
  return { scenario, ours, theirs: comparable(amounts[index]), warnings };
});

const agrees = ({ ours, theirs }) => ours === theirs;

test.each(KILL_BILL_PRESETS)("%s bills every line as Kill Bill does, or warns", (preset) => {
  const own = results.filter(({ scenario }) => scenario.policy === preset);
  const unwarned = own.filter(({ warnings }) => warnings.length === 0);
  console.log(`${preset}: of ${own.length}, ${own.filter(agrees).length} agree, and ${unwarned.length} get no warning`);
  expect(unwarned.filter((result) => !agrees(result)).slice(0, 3)).toEqual([]);
  expect(unwarned.length).toBeGreaterThanOrEqual(own.length / 3);
});

test("each feature that the presets claim is in many cases that get no warning", () => {
  const features = results
    .filter(({ warnings }) => warnings.length === 0)
    .flatMap(({ scenario }) => {
      const facts = factsOf(readScenario(scenario));
      return [...featuresOf(facts, work(facts))];
    });
  const isRare = (claimed: string) => features.filter((feature) => feature === claimed).length < 10;
  expect(EVIDENCE.killbill.shown.filter(isRare)).toEqual([]);
});

test("each difference that a warning names is real: alone, it makes some case disagree", () => {
  const named = new Set(results.flatMap(({ warnings }) => warnings.filter((text) => text.includes("Kill Bill"))));
  const proved = results.filter((result) => result.warnings.length === 1 && !agrees(result));
  expect(named.size).toBeGreaterThan(0);
  expect([...named].filter((text) => !proved.some(({ warnings }) => warnings[0] === text))).toEqual([]);
});
