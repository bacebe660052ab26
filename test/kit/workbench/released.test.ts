/** An episode that the first release played: a bundle of several files, one of them binary, and details of format 1. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../../src/core/package.js";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import { readDetails } from "../../../src/kit/workbench/details.js";

const stored = JSON.parse(readFileSync(packageFile("test/fixtures/released/tax-episode.json"), "utf8"));

test("its details open whole, and are explained as they were", async () => {
  expect(readDetails(stored.details)).toEqual(stored.details);
  expect(await tax1040.explain(stored.id, stored)).toEqual(stored.explanation);
});

test("its bundle earns what it did", async () => {
  const { sealed_score: _, sealed_gap: __, ...metrics } = stored.grade.metrics;
  expect(stored.grade.reward).toBeGreaterThan(0);
  expect(await tax1040.grade(stored.id, stored.completion)).toMatchObject({ ...stored.grade, metrics });
});
