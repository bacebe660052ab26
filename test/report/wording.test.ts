import { expect, test } from "vitest";
import { decimal, percent, points, signed, wholePercent } from "../../src/report/wording.js";

test("nothing short of perfect reads as perfect", () => {
  const share = 3774 / 3775;
  expect([decimal(share), percent(share), wholePercent(share), points(-share)]).toEqual([
    "0.999",
    "99.9%",
    99,
    "-99.9",
  ]);
  expect([decimal(1), percent(1), wholePercent(1)]).toEqual(["1.000", "100.0%", 100]);
});

test("a reward and its percentage round alike, and zero has no sign", () => {
  for (let halves = 1; halves < 2000; halves += 2) {
    expect(Number(decimal(halves / 2000)) * 100).toBeCloseTo(Number.parseFloat(percent(halves / 2000)), 6);
  }
  expect([signed(-0.0001), decimal(-0.0001), points(-0.0001)]).toEqual(["0.000", "0.000", "0.0"]);
});
