import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { formatDecimal } from "../../src/core/money.js";
import { packageFile } from "../../src/core/package.js";
import { Random } from "../../src/core/random.js";
import { toDollars } from "../../src/tax/amount.js";
import { type Arithmetic, FILED, FORMULA } from "../../src/tax/arithmetic.js";
import { FILING_STATUSES, type FilingStatus } from "../../src/tax/household/index.js";
import { publishedLaw, YEARS } from "../../src/tax/law/index.js";
import { computeReturn } from "../../src/tax/return.js";
import { child, job, read, single } from "../../test/tax/calculator/build.js";

// OpenTaxSolver prints cents, and runs two cents low in the top bracket of joint and surviving filers.
const TOLERANCE = 0.03;

interface Given {
  year: number;
  status: FilingStatus;
  wages: string;
  dividends: string;
}

/** Both amounts are in cents. All dividends are qualified. */
function facts(year: number, status: FilingStatus, ordinaryTaxable: number, dividends = 0): Given {
  const wages = ordinaryTaxable + toDollars(publishedLaw(year).standardDeduction.value[status]) * 100;
  return { year, status, wages: formatDecimal(BigInt(wages), 2), dividends: formatDecimal(BigInt(dividends), 2) };
}

function ours({ year, status, wages, dividends }: Given, arithmetic: Arithmetic): number {
  const household = read({
    ...single(job(wages)),
    status,
    spouse: status === "joint" ? { age: 40 } : null,
    lived_with_spouse: false,
    dependents: [child(5)],
    dividends: [{ ordinary_dividends: dividends, qualified_dividends: dividends }],
  });
  return toDollars(computeReturn(household, publishedLaw(year), arithmetic).lines["1040.16"]);
}

function compare(returns: Given[], arithmetic = FILED) {
  const output = execFileSync("python3", [packageFile("integration/filed/line16.py")], {
    input: JSON.stringify(returns),
  });
  const theirs: number[] = JSON.parse(output.toString());
  expect(theirs).toHaveLength(returns.length);
  return returns
    .map((given, index) => ({ ...given, ours: ours(given, arithmetic), theirs: Number(theirs[index]) }))
    .filter(({ ours, theirs }) => !(Math.abs(ours - theirs) < TOLERANCE));
}

const steps = (from: number, to: number, step: number) =>
  Array.from({ length: (to - from) / step }, (_, index) => from + index * step);
const ROW_STARTS = [0, 5, 15, ...steps(25, 3_000, 25), ...steps(3_000, 100_050, 50)];

const TABLES = YEARS.flatMap((year) => FILING_STATUSES.map((status) => ({ year, status })));

test.each(TABLES)("every row of the Tax Table of $year, at both ends, for $status", ({ year, status }) => {
  const ends = ROW_STARTS.flatMap((start) => [start * 100 - 1, start * 100]).slice(1);
  expect(compare(ends.map((taxable) => facts(year, status, taxable)))).toEqual([]);
});

test.each(YEARS)("the capital gain worksheet of %i, with the table and the schedule", (year) => {
  const random = new Random("line 16");
  const returns = steps(0, 2_000, 1).map(() => {
    const status = random.pick(FILING_STATUSES);
    // OpenTaxSolver starts the 32% bracket of a head of household $800 too early, so those stay below it.
    const most = status === "head" ? 130_000_00 : random.pick([110_000_00, 800_000_00]);
    return facts(year, status, random.int(0, most), random.int(0, 60_000_00));
  });
  expect(compare(returns)).toEqual([]);
});

test("the comparison can fail: the formula arithmetic differs", () => {
  expect(compare([facts(2024, "single", 35_400_00)], FORMULA)).toMatchObject([{ ours: 4_016, theirs: 4_019 }]);
});
