import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildCorpus, readPackets, writeCorpus } from "../../../src/environments/tax1040/corpus/build.js";
import { recentlyUsed } from "../../../src/environments/tax1040/corpus/cache.js";
import { openCorpus } from "../../../src/environments/tax1040/corpus/corpus.js";
import { drawPackets } from "../../../src/environments/tax1040/corpus/draw.js";
import { guidesOf, renderSpec } from "../../../src/environments/tax1040/corpus/guides.js";
import { readStored, SHIPPED_FOLDER, UNCERTIFIED } from "../../../src/environments/tax1040/corpus/manifest.js";
import { runCli, scratchFolder } from "../../support/cli.js";
import { recipeFor, smallTask } from "./corpus-support.js";

const recipe = recipeFor(smallTask([], 3));

test("a rejected draw is replaced, and the other sets stay as they were", () => {
  const before = drawPackets(recipe);
  const [dropped] = before.filter(({ set }) => set === "train");
  const after = drawPackets(recipe, new Set([dropped.draw]));
  expect(after).toHaveLength(90);
  expect(after.map(({ draw }) => draw)).not.toContain(dropped.draw);
  expect(after.filter(({ set }) => set !== "train")).toEqual(before.filter(({ set }) => set !== "train"));
});

test("messy and open-book change neither households nor keys; another index changes both", () => {
  const hashes = (id: string) => buildCorpus(recipeFor(id)).manifest.sha256;
  const plain = hashes(smallTask([], 3));
  const { documents, ...same } = hashes(smallTask(["messy", "open-book"], 3));
  expect(plain).toMatchObject(same);
  expect(documents).not.toBe(plain.documents);
  expect(hashes(smallTask([], 3, "train", 1)).households).not.toBe(plain.households);
});

test("SPEC.md lists exactly the graded lines and no figure of law, which only open-book and reform hand over", () => {
  const spec = renderSpec([]);
  const graded = new Set(readPackets(SHIPPED_FOLDER).flatMap(({ key }) => Object.keys(key)));
  expect(new Set(spec.match(/(?<=^\| `)\w+\.\w+(?=`)/gm))).toEqual(graded);
  expect(spec).not.toMatch(/14,?600|29,?200|11,?600/);
  const guides = (...variants: string[]) => guidesOf(recipeFor(smallTask(variants, 1)));
  expect([...guides().keys()]).toEqual(["SPEC.md"]);
  expect(guides("open-book").get("LAW.md")).toContain("$14,600");
  expect([...guides("reform").keys()]).toEqual(["SPEC.md", "LAW.md", "ACT.md"]);
});

test("a changed byte or key in memory fails the checksum", () => {
  const packed = buildCorpus(recipe);
  const corpus = openCorpus(recipe, packed);
  corpus.verify();
  (corpus.cases("train")[0].key as Record<string, number>)["1040.11"] += 1;
  expect(corpus.verify).toThrow(/SHA-256 check \(the keys\)/);
  (corpus.cases("train")[0].files.get("meta.json") as Uint8Array)[0] ^= 1;
  expect(corpus.verify).toThrow(/SHA-256 check \(the documents\)/);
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

test("the cache builds once, forgets what was used longest ago, and keeps no failure", async () => {
  const built: string[] = [];
  const load = recentlyUsed(2, async (name: string) => {
    built.push(name);
    if (name === "bad") throw new Error(name);
  });
  await Promise.all(["a", "a", "b", "a", "c", "a", "b"].map(load));
  await expect(load("bad")).rejects.toThrow();
  await expect(load("bad")).rejects.toThrow();
  expect(built).toEqual(["a", "b", "c", "b", "bad", "bad"]);
});

test("corpus export writes the visible pool alone, the same in any locale, and overwrites nothing", async () => {
  const out = join(scratchFolder(), "pool");
  const args = ["corpus", "export", "--task", smallTask([], 3), "--out", out];
  expect((await runCli(args, { env: { LC_ALL: "de_DE.UTF-8", TZ: "Pacific/Kiritimati" } })).code).toBe(0);
  expect(readdirSync(out).sort()).toEqual(["SPEC.md", "manifest.json", "packets"]);
  expect(readdirSync(join(out, "packets/train"))).toHaveLength(60);
  expect(JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"))).toEqual(buildCorpus(recipe).manifest);
  expect(await runCli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("is not empty") });
});
