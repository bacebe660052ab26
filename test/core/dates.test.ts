import { expect, test } from "vitest";
import { readDate } from "../../src/core/dates.js";

test.each([
  "2024-03-15",
  "2024/3/15",
  "20240315",
  " 2024-03-15 00:00:00",
  "3/15/2024",
  "15.03.2024",
  "March 15th, 2024",
  "15-MAR-2024",
])("%j is the 15th of March", (text) => {
  expect(readDate(text)).toBe("2024-03-15");
});

test("a date that reads the same both ways is not ambiguous", () => {
  expect(readDate("03/03/2024")).toBe("2024-03-03");
});

test("an ambiguous date names both readings", () => {
  expect(() => readDate("01/02/2024")).toThrow("could be 2024-01-02 or 2024-02-01");
});

test.each(["2023-02-29", "3/15/24", "", "soon", "2024-03", "2024-03-15T10:00:00Z"])("%j is refused", (text) => {
  expect(() => readDate(text)).toThrow("is not a date");
});
