import { afterEach, expect, test, vi } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import { allChapters, formatId, parseId } from "../../../src/environments/tax1040/task-id.js";
import { chaptersOf } from "../../../src/tax/chapters/index.js";
import { recipeFor } from "./corpus-support.js";

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{}, "tax1040.v1.test"],
  [{ split: "train", num_tasks: 5, seed: 0 }, "tax1040.v1.train"],
  [{ variants: ["messy", "Open-Book", "messy"] }, "tax1040.v1.open-book_messy.test"],
  [{ variants: ["fresh"], split: "train", seed: 7 }, "tax1040.v1.fresh.train.s7.0"],
  [{ variants: ["fresh"], chapters: [10, 2, 2] }, "tax1040.v1.fresh.test.s0.ch2-10.0"],
  [{ variants: ["messy", "fresh", "open-book", "reform"] }, "tax1040.v1.reform_messy.test.s0.0"],
  [{ year: 2024 }, "tax1040.v1.test"],
  [{ year: 2025, variants: ["wide", "rounded"] }, "tax1040.v1.y2025.filed_rounded_wide.test"],
  [{ year: 2025, variants: ["fresh", "wide"], chapters: [15] }, "tax1040.v1.y2025.fresh_wide.test.s0.ch15.0"],
])("%j selects %s, and does so again from its canonical form", (selection, id) => {
  const tasks = tax1040.select(selection);
  expect(tasks.idAt(0)).toBe(id);
  expect(tax1040.select(tasks.selection).selection).toEqual(tasks.selection);
  expect(formatId(parseId(id))).toBe(id);
});

test("the shipped splits have one task each, and endless ones as many as asked", () => {
  expect(tax1040.splits().map(({ name }) => name)).toEqual(["train", "test"]);
  expect(() => tax1040.select().idAt(1)).toThrow(/no task 1/);
  expect(tax1040.select({ variants: ["fresh"], num_tasks: 1e9 }).idAt(1e9 - 1)).toMatch(/\.999999999$/);
});

test.each([
  [{ variants: ["policies"] }, /no variant "policies"/],
  [{ split: "hidden" }, /no split "hidden".*--variant fresh/],
  [{ chapters: [1] }, /only with --variant fresh/],
  [{ seed: 3 }, /only with --variant fresh/],
  [{ variants: ["fresh"], chapters: [11] }, /1 to 10/],
  [{ variants: ["fresh"], num_tasks: 0 }, /num_tasks/],
  [{ year: 2023 }, /no tax year 2023/],
  [{ levels: [1] }, /no families or levels/],
  [{ variants: ["fresh"], split: "hidden" }, /set TAX1040_HIDDEN_SEED/],
])("%j is refused by name", (selection, message) => {
  vi.stubEnv("TAX1040_HIDDEN_SEED", "");
  expect(() => tax1040.select(selection)).toThrow(message);
});

test.each([
  "",
  "tax1040.v1.validation",
  "tax1040.v1.test.s0.0",
  "tax1040.v1.fresh.test",
  "tax1040.v1.fresh.test.s0.01",
  "tax1040.v1.fresh.test.s0.ch2-1.0",
  "tax1040.v1.fresh.test.s0.ch11.0",
  "tax1040.v1.fresh.test.s0.99999999999999999999",
  "tax1040.v1.fresh.hidden.s0.0",
  "tax1040.v1.fresh.test-0123abcd.s0.0",
  "tax1040.v1.messy_filed.test",
  "tax1040.v1.fresh_reform.test.s0.0",
  "tax1040.v2.test",
  "tax1040.v1.y2024.test",
  "tax1040.v1.y2026.test",
  "tax1040.v1.rounded.test",
])("%j names no task", async (id) => {
  await expect(tax1040.task(id)).rejects.toThrow(InputError);
});

test("a hidden task depends on the secret, and is refused under another", async () => {
  const hiddenId = (secret: string) => {
    vi.stubEnv("TAX1040_HIDDEN_SEED", secret);
    return tax1040.select({ variants: ["fresh"], split: "hidden" }).idAt(0);
  };
  const first = hiddenId("one secret");
  const { seed } = recipeFor(first);
  expect(recipeFor(hiddenId("another secret")).seed).not.toBe(seed);
  await expect(tax1040.grade(first, "")).rejects.toThrow(/another secret/);
  await expect(tax1040.task(first)).rejects.toThrow(/another secret/);
});

test.each([false, true])("ids know of every chapter that the samplers have, with wide %s", (wide) => {
  expect(allChapters(wide ? ["wide"] : [])).toEqual(chaptersOf({ wide }).map(({ number }) => number));
});
