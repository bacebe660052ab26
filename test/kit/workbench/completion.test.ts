import fc from "fast-check";
import { expect, test } from "vitest";
import { readCompletion, writeCompletion } from "../../../src/kit/workbench/completion.js";
import { readDetails } from "../../../src/kit/workbench/details.js";
import { fingerprint } from "../../../src/kit/workbench/engine.js";
import { findForbidden, refuseForbidden } from "../../../src/kit/workbench/forbidden.js";
import { nodeEngine, pythonEngine, toy } from "./toy.js";

const engineOf = (files: [string, Buffer][]) => ({ ...readCompletion(toy, "pass"), files: new Map(files) });

const piece = fc.constantFrom(
  "\n",
  "\r\n",
  "é",
  "\uFEFF",
  "```",
  "</think>",
  "### file {}",
  "### packed ",
  "### ledgergym-engine ",
  "x",
);
const content = fc.oneof(
  fc.array(piece).map((pieces) => Buffer.from(pieces.join(""))),
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
);

test("any engine comes back from its completion byte for byte", async () => {
  const others = fc.dictionary(fc.constantFrom("a/b.py", "data", 'q" x'), content);
  const property = fc.asyncProperty(content, fc.boolean(), others, async (source, keepsStarter, rest) => {
    const starter = keepsStarter ? [["ids.txt", Buffer.from(toy.starter.get("ids.txt"))]] : [];
    const engine = engineOf([["adder.py", source], ...starter, ...Object.entries(rest)]);
    expect(fingerprint(readCompletion(toy, await writeCompletion(toy, engine)))).toBe(fingerprint(engine));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("bulky files are compressed, so that they cannot swell a run log", async () => {
  const engine = engineOf([
    ["adder.py", Buffer.from("pass")],
    ["dump.txt", Buffer.alloc(8 * 2 ** 20, "\x01")],
  ]);
  const completion = await writeCompletion(toy, engine);
  expect(completion.length).toBeLessThan(20_000);
  expect(fingerprint(readCompletion(toy, completion))).toBe(fingerprint(engine));
});

test.each([
  [pythonEngine("", '"""\nexport const note = module.exports\n"""'), "adder.py"],
  [nodeEngine(), "adder.mjs"],
  ["exports.solve = () => ({});", "adder.js"],
])("a plain source gets the entry file of its language", (source, entryFile) => {
  expect(readCompletion(toy, source).entryFile).toBe(entryFile);
});

const SOURCE = "def solve(*_): return {}\n";
const DRAFT = "def solve(): draft\n";
const fenced = (code: string) => `\`\`\`python\n${code}\`\`\`\n`;

test.each([
  ["between prose", `Here it is:\n\n${fenced(SOURCE)}\nIt adds.`],
  ["after a draft", `${fenced(DRAFT)}Better:\n${fenced(SOURCE)}`],
  ["before an example of its use", `${fenced(SOURCE)}Use:\n${fenced("print(solve(1, 2))\n")}`],
  ["after thinking", `<think>\n${DRAFT}</think>\n${fenced(SOURCE)}`],
  ["bare, after thinking with no opening tag", `${fenced(DRAFT)}</think>\n${SOURCE}`],
])("an engine is found %s", (_, reply) => {
  expect(readCompletion(toy, reply).files.get("adder.py").toString().trim()).toBe(SOURCE.trim());
});

test.each([
  ["a docstring", `"""\n${fenced(DRAFT)}"""\n${SOURCE}`],
  ["unfinished thinking", `<think>\n${fenced(SOURCE)}`],
])("a fence in %s holds no engine", (_, text) => {
  expect(readCompletion(toy, text).files.get("adder.py").toString()).toBe(text);
});

const heading = { entry_file: "a.py", entry_function: "f", case_seconds: 1, batch_seconds: 1, starter: [] };
const bundle = (changes: object, ...paths: string[]) =>
  [
    `### ledgergym-engine ${JSON.stringify({ format: 1, ...heading, ...changes })}`,
    ...paths.map((path) => `### file ${JSON.stringify({ path, lines: 1 })}\npass`),
  ].join("\n");

test.each([
  [bundle({ format: 2 }, "a.py"), "needs a newer ledgergym"],
  [bundle({ case_seconds: 1e6 }, "a.py"), "case_seconds"],
  [bundle({}, "b.py"), "lacks its entry file"],
  [bundle({}, "a.py", "../b"), "not a relative path"],
  [bundle({}, "a.py", "/tmp/b"), "not a relative path"],
  [bundle({}, "a.py", "x".repeat(256)), "not a relative path"],
  [bundle({}, "a.py", "a.py/b"), "both a file and a folder"],
  [`${bundle({}, "a.py")}\nstray`, 'expected "### file"'],
  [`${bundle({}, "a.py")}\n### packed {"files":[]}\nAAAA`, "damaged"],
])("a malformed bundle is refused with its cause", (text, cause) => {
  expect(() => readCompletion(toy, text)).toThrow(cause);
});

test("a bundle may follow a byte order mark or a blank line, and have Windows line ends", () => {
  const text = `\uFEFF\n${bundle({}, "a.py", "b.py")}\n`.replaceAll("\n", "\r\n");
  expect([...readCompletion(toy, text).files.keys()]).toEqual(["a.py", "b.py"]);
});

test("details of a newer format are refused by name", () => {
  expect(() => readDetails({ format: 3 })).toThrow("format 3 need a newer ledgergym");
});

test("a name that only resembles a forbidden one is allowed", () => {
  const names = ["ready_reckoner_notes.txt", "ready_reckoner.md", "ready_reckoner2.py", "my_ready_reckoner.py"];
  expect(findForbidden(names, toy.forbidden)).toBeUndefined();
});

test.each([
  ["    import os, ready_reckoner as r", true],
  ["from ready_reckoner.core import add", true],
  ['const r = require("ready-reckoner/core");', true],
  ["import { add } from 'ready-reckoner';", true],
  ["# import ready_reckoner", false],
  ["import ready_reckoner_lite, my_ready_reckoner", false],
  ["from ready_reckoner we take nothing", false],
])("%s: a forbidden import is %s", (line, isRefused) => {
  const check = expect(() => refuseForbidden(new Map([["a.py", Buffer.from(`\n${line}`)]]), [], toy.forbidden));
  (isRefused ? check : check.not).toThrow("a.py imports it");
});
