import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { formatDecimal } from "../../src/core/money.js";
import { packageFile } from "../../src/core/package.js";
import { Random } from "../../src/core/random.js";
import { toDollars } from "../../src/tax/amount.js";
import { type Arithmetic, FILED, FORMULA } from "../../src/tax/arithmetic.js";
import { FILING_STATUSES, type FilingStatus } from "../../src/tax/household/index.js";
import { LAW_2024 } from "../../src/tax/law/y2024.js";
import { computeReturn } from "../../src/tax/return.js";
import { child, job, read, single } from "../../test/tax/calculator/build.js";

// OpenTaxSolver prints cents, and runs two cents low in the top bracket of joint and surviving filers.
const TOLERANCE = 0.03;

interface Facts {
  status: FilingStatus;
  wages: string;
  dividends: string;
}

/** Both amounts are in cents. All dividends are qualified. */
function facts(status: FilingStatus, ordinaryTaxable: number, dividends = 0): Facts {
  const wages = ordinaryTaxable + toDollars(LAW_2024.standardDeduction.value[status]) * 100;
  return { status, wages: formatDecimal(BigInt(wages), 2), dividends: formatDecimal(BigInt(dividends), 2) };
}

function ours({ status, wages, dividends }: Facts, arithmetic: Arithmetic): number {
  const household = read({
    ...single(job(wages)),
    status,
    spouse: status === "joint" ? { age: 40 } : null,
    lived_with_spouse: false,
    dependents: [child(5)],
    dividends: [{ ordinary_dividends: dividends, qualified_dividends: dividends }],
  });
  return toDollars(computeReturn(household, LAW_2024, arithmetic).lines["1040.16"]);
}

function compare(returns: Facts[], arithmetic = FILED) {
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

test.each(FILING_STATUSES)("every row of the Tax Table, at both ends, for %s", (status) => {
  const ends = ROW_STARTS.flatMap((start) => [start * 100 - 1, start * 100]).slice(1);
  expect(compare(ends.map((taxable) => facts(status, taxable)))).toEqual([]);
});

test("the capital gain worksheet, with the table and the schedule", () => {
  const random = new Random("line 16");
  const returns = steps(0, 2_000, 1).map(() => {
    const status = random.pick(FILING_STATUSES);
    // OpenTaxSolver starts the 32% bracket of a head of household $800 too early, so those stay below it.
    const most = status === "head" ? 130_000_00 : random.pick([110_000_00, 800_000_00]);
    return facts(status, random.int(0, most), random.int(0, 60_000_00));
  });
  expect(compare(returns)).toEqual([]);
});

test("the comparison can fail: the formula arithmetic differs", () => {
  expect(compare([facts("single", 35_400_00)], FORMULA)).toMatchObject([{ ours: 4_016, theirs: 4_019 }]);
});
