/** Each gate passes on the real thing, and fails on the fault that it is there for. */
import { expect, test } from "vitest";
import type { Environment } from "../../../src/core/environment.js";
import { buildCorpus, packetsOf } from "../../../src/environments/tax1040/corpus/build.js";
import { openCorpus } from "../../../src/environments/tax1040/corpus/corpus.js";
import { drawPackets, keyOf } from "../../../src/environments/tax1040/corpus/draw.js";
import { readManifest, SHIPPED_FOLDER } from "../../../src/environments/tax1040/corpus/manifest.js";
import { SHIPPED_RECIPE } from "../../../src/environments/tax1040/corpus/recipe.js";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import {
  asPrinted,
  isMessy,
  layoutsAreVisible,
  nothingLeaks,
} from "../../../src/environments/tax1040/gates/documents.js";
import * as households from "../../../src/environments/tax1040/gates/households.js";
import { policyGate, regressionGate } from "../../../src/environments/tax1040/gates/rewards.js";
import * as variants from "../../../src/environments/tax1040/gates/variants.js";
import { toDollars } from "../../../src/tax/amount.js";
import { FILED } from "../../../src/tax/arithmetic.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { computeReturn } from "../../../src/tax/return.js";
import { job, read, single } from "../../tax/calculator/build.js";
import { recipeFor, smallTask } from "./corpus-support.js";

function built(id: string) {
  const recipe = recipeFor(id);
  const corpus = openCorpus(recipe, buildCorpus(recipe));
  return { recipe, corpus, packets: asPrinted(packetsOf(recipe), corpus) };
}

const { recipe, corpus, packets } = built(smallTask([], 2));
const last = packets[packets.length - 1];
const withLast = (change: object) => packets.with(-1, { ...last, ...change });

/** The verdicts on sound data and on faulty data. */
const verdicts = (...gates: { passed: boolean }[]) => gates.map(({ passed }) => passed);

test("keys", () => {
  const wrong = withLast({ key: { ...last.key, "1040.16": 1 } });
  expect(verdicts(households.keysAreRight(recipe, packets), households.keysAreRight(recipe, wrong))).toEqual([
    true,
    false,
  ]);
  expect(verdicts(households.isReproduced(packets, packets), households.isReproduced(packets, wrong))).toEqual([
    true,
    false,
  ]);
});

test.each([
  ["50000.00", /edge of a table's row/],
  ["50000.10", /recomputed/],
])("a filed key on wages of %s", (wages, detail) => {
  const household = read(single(job(wages)));
  const packet = { ...last, household, key: keyOf(household, LAW_2024, FILED) };
  expect(households.keysAreRight(recipeFor(smallTask(["filed"], 1)), [packet]).detail).toMatch(detail);
});

test("sets", () => {
  expect(households.setsAreDisjoint(recipe, packets).passed).toBe(true);
  expect(households.setsAreDisjoint(recipe, withLast({ household: packets[0].household })).detail).toMatch(
    /household occurs twice/,
  );
  expect(households.setsAreDisjoint(recipe, packets.slice(1)).detail).toMatch(/visible does not have 60/);
});

test("the shipped corpus covers the rules and rises in size; one chapter alone does neither", () => {
  const shipped = packetsOf(SHIPPED_RECIPE);
  expect(households.rulesAreCovered(SHIPPED_RECIPE, shipped)).toMatchObject({ passed: true });
  expect(households.rulesAreCovered(recipe, packets).passed).toBe(false);
  const firstChapter = shipped.filter(({ chapter }) => chapter === 1);
  expect(verdicts(households.atomsRise(shipped), households.atomsRise(firstChapter))).toEqual([true, false]);
});

test("the seed still gives the shipped corpus", () => {
  expect(households.isReproduced(packetsOf(SHIPPED_RECIPE), drawPackets(SHIPPED_RECIPE)).passed).toBe(true);
});

test("certification is claimed for the shipped keys, and for no others", () => {
  const shipped = readManifest(SHIPPED_FOLDER);
  expect(verdicts(households.isCertified(shipped), households.isCertified(corpus.manifest))).toEqual([true, false]);
  expect(variants.manifestIsTruthful(corpus.manifest, shipped).passed).toBe(true);
  expect(variants.manifestIsTruthful({ ...corpus.manifest, engines: shipped.engines }, shipped).passed).toBe(false);
});

test("layouts and leaks", () => {
  const novel = withLast({ documents: ["A new layout\n"] });
  expect(verdicts(layoutsAreVisible(packets), layoutsAreVisible(novel))).toEqual([true, false]);
  expect(nothingLeaks(recipe, packets, corpus.files).passed).toBe(true);
  const exposed = new Map([[`packets/train/${last.id}/meta.json`, ""]]);
  expect(nothingLeaks(recipe, packets, exposed).detail).toMatch(/among the agent's files/);
  const telling = packets.map((packet) => {
    const taxableIncome = toDollars(computeReturn(packet.household, LAW_2024).lines["1040.15"]);
    return { ...packet, documents: [`Taxable income $${taxableIncome.toLocaleString("en-US")}`] };
  });
  expect(nothingLeaks(recipe, telling, corpus.files).detail).toMatch(/prints 1040.15/);
});

test("each variant's promise fails on a corpus without that variant", () => {
  const reform = built(smallTask(["reform"], 2));
  expect(verdicts(variants.actMatters(reform.recipe, reform.packets), variants.actMatters(recipe, packets))).toEqual([
    true,
    false,
  ]);
  const filed = built(smallTask(["filed"], 1));
  expect(verdicts(variants.tablesMatter(filed.packets), variants.tablesMatter(packets))).toEqual([true, false]);
  expect(verdicts(isMessy(built(smallTask(["messy"], 4)).packets), isMessy(packets))).toEqual([true, false]);
});

test("held-out amendments are in neither train nor validation", () => {
  const acts = (split: string) => variants.recipesIn(tax1040.select({ variants: ["reform"], split, num_tasks: 60 }));
  expect(variants.amendmentsAreHeldOut(acts("train"), acts("test")).passed).toBe(true);
  expect(variants.amendmentsAreHeldOut(acts("train"), acts("validation")).detail).toMatch(/^0 of 60/);
});

test("repeated households", async () => {
  const next = recipeFor(smallTask([], 2, "train", 1));
  expect((await variants.shareNoHousehold("", [recipe, next], [])).passed).toBe(true);
  expect((await variants.shareNoHousehold("", [recipe, recipe], [])).passed).toBe(false);
});

test.each([
  ["oracle", "copy-boxes"],
  ["oracle", "memorize"],
  ["idle", "copy-boxes"],
  ["all-zero", "copy-boxes"],
  ["copy-boxes", "memorize"],
  ["memorize", "oracle"],
] as const)("the %s gate fails when %s plays in its place", async (gated, player) => {
  const swapped: Environment = { ...tax1040, policy: () => tax1040.policy(player) };
  expect((await policyGate(swapped, smallTask([], 2), gated)).passed).toBe(false);
});

test("a regression must be charged exactly", async () => {
  const keys = corpus.cases("train").map(({ key }) => key);
  expect(await regressionGate(tax1040, smallTask([], 2), keys)).toMatchObject({ passed: true });
  expect((await regressionGate(tax1040, smallTask([], 2), [...keys, ...keys])).passed).toBe(false);
});
