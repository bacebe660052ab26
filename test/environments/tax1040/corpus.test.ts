import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  buildCorpus,
  corpusManifest,
  readPackets,
  writeCorpus,
} from "../../../src/environments/tax1040/corpus/build.js";
import { drawPackets } from "../../../src/environments/tax1040/corpus/draw.js";
import { guidesOf, renderSpec } from "../../../src/environments/tax1040/corpus/guides.js";
import { readStored, shippedFolderOf, UNCERTIFIED } from "../../../src/environments/tax1040/corpus/manifest.js";
import { SHIPPED_RECIPE } from "../../../src/environments/tax1040/corpus/recipe.js";
import { runCli, scratchFolder } from "../../support/cli.js";
import { recipeFor, smallTask } from "./corpus-support.js";

const SHIPPED_FOLDER = shippedFolderOf(SHIPPED_RECIPE);

const recipe = recipeFor(smallTask([], 3));
const manifestFor = (given) => corpusManifest(given, buildCorpus(given));

test("a rejected draw is replaced, and the other sets stay as they were", () => {
  const before = drawPackets(recipe);
  const [dropped] = before.filter(({ set }) => set === "train");
  const after = drawPackets(recipe, new Set([dropped.draw]));
  expect(after).toHaveLength(90);
  expect(after.map(({ draw }) => draw)).not.toContain(dropped.draw);
  expect(after.filter(({ set }) => set !== "train")).toEqual(before.filter(({ set }) => set !== "train"));
});

test("messy and open-book change neither households nor keys; another index changes both", () => {
  const hashes = (id: string) => manifestFor(recipeFor(id)).sha256;
  const plain = hashes(smallTask([], 3));
  const { documents, ...same } = hashes(smallTask(["messy", "open-book"], 3));
  expect(plain).toMatchObject(same);
  expect(documents).not.toBe(plain.documents);
  expect(hashes(smallTask([], 3, "train", 1)).households).not.toBe(plain.households);
});

test("SPEC.md lists exactly the graded lines and no figure of law, which only open-book and reform hand over", () => {
  const spec = renderSpec(SHIPPED_RECIPE);
  const graded = new Set(readPackets(SHIPPED_FOLDER).flatMap(({ key }) => Object.keys(key)));
  expect(new Set(spec.match(/(?<=^\| `)\w+\.\w+(?=`)/gm))).toEqual(graded);
  expect(spec).not.toMatch(/14,?600|29,?200|11,?600/);
  const guides = (...variants: string[]) => guidesOf(recipeFor(smallTask(variants, 1)));
  expect([...guides().keys()]).toEqual(["SPEC.md"]);
  expect(guides("open-book").get("LAW.md")).toContain("$14,600");
  expect([...guides("reform").keys()]).toEqual(["SPEC.md", "LAW.md", "ACT.md"]);
});

test("a stored corpus reads back as it was written", () => {
  const folder = scratchFolder();
  const packets = drawPackets(recipe);
  const manifest = writeCorpus(folder, recipe, packets, UNCERTIFIED);
  expect(readPackets(folder)).toEqual(packets);
  expect(writeCorpus(folder, recipe, readPackets(folder), UNCERTIFIED)).toEqual(manifest);
});

test("altered keys and a newer format are refused", () => {
  const folder = scratchFolder();
  cpSync(SHIPPED_FOLDER, folder, { recursive: true });
  appendFileSync(join(folder, "keys.json"), " ");
  expect(() => readStored(folder, "keys")).toThrow(/SHA-256 check \(keys.json\)/);
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ format: 2, version: "v1" }));
  expect(() => readStored(folder, "keys")).toThrow(/has format 2/);
});

test("corpus export writes the visible pool alone, the same in any locale, and overwrites nothing", async () => {
  const out = join(scratchFolder(), "pool");
  const args = ["corpus", "export", "--task", smallTask([], 3), "--out", out];
  expect((await runCli(args, { env: { LC_ALL: "de_DE.UTF-8", TZ: "Pacific/Kiritimati" } })).code).toBe(0);
  expect(readdirSync(out).sort()).toEqual(["SPEC.md", "manifest.json", "packets"]);
  expect(readdirSync(join(out, "packets/train"))).toHaveLength(60);
  expect(JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"))).toEqual(manifestFor(recipe));
  expect(await runCli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("is not empty") });
});
