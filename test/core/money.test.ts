import fc from "fast-check";
import { expect, test } from "vitest";
import { awayFromZero, formatDecimal, halfAway, halfEven, parseDecimal, towardZero } from "../../src/core/money.js";

test.each([
  { tenths: 20n, want: [2n, 2n, 2n, 2n] },
  { tenths: 24n, want: [2n, 2n, 2n, 3n] },
  { tenths: 25n, want: [3n, 2n, 2n, 3n] },
  { tenths: 26n, want: [3n, 3n, 2n, 3n] },
  { tenths: 35n, want: [4n, 4n, 3n, 4n] },
])("$tenths tenths round alike for both signs", ({ tenths, want }) => {
  const modes = [halfAway, halfEven, towardZero, awayFromZero];
  expect(modes.map((round) => round(tenths, 10n))).toEqual(want);
  expect(modes.map((round) => -round(-tenths, 10n))).toEqual(want);
});

test("formatting and parsing are inverses", () => {
  fc.assert(
    fc.property(fc.bigInt(), fc.constantFrom(0, 2, 3), (units, decimals) => {
      expect(parseDecimal(formatDecimal(units, decimals), decimals)).toBe(units);
    }),
    { seed: 1 },
  );
  expect(formatDecimal(-5n, 3)).toBe("-0.005");
});

test.each(["1.234", "1e3", "", ".5", "1,000", "+1"])("%j is not an amount with 2 decimals", (text) => {
  expect(parseDecimal(text, 2)).toBeUndefined();
});
