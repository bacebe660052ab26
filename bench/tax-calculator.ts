/**
 * Whole-process time for 10,000 households: `calc tax1040` beside both outside engines. Ours reads the households'
 * documents. Each engine gets them added up in its own input format, and runs with its code already compiled.
 */
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";
import { Random } from "../dist/core/random.js";
import { environmentOf, forPython } from "../dist/tax/certify/calculators.js";
import { installCalculators, outsideFile, pinnedVersion } from "../dist/tax/certify/install.js";
import { CHAPTERS, sampleHousehold } from "../dist/tax/chapters/index.js";
import { householdToJson } from "../dist/tax/household/json.js";
import { LAW_2024 } from "../dist/tax/law/y2024.js";
import { scopeOf } from "../dist/tax/scope.js";

const HOUSEHOLDS = 10_000;
const TARGET = 5;
const COMPARED_LINE = "1040.16";

const installation = installCalculators({ say: console.error });
const folder = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));
const python = (script: string) => [installation.python, packageFile("bench/tax-peers", script)];

function run([command = "", ...args]: string[], settings = {}, input = "") {
  const env = { ...environmentOf(installation), PYTHONPATH: outsideFile(""), ...settings };
  const output = openSync(join(folder, "output"), "w");
  const started = performance.now();
  const { status, stderr } = spawnSync(command, args, { cwd: folder, env, input, stdio: ["pipe", output, "pipe"] });
  const seconds = (performance.now() - started) / 1000;
  closeSync(output);
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  return { seconds, output: readFileSync(join(folder, "output"), "utf8") };
}

const ourTaxes = (output: string): number[] =>
  output.split("\n", HOUSEHOLDS).map((row) => JSON.parse(row).lines[COMPARED_LINE]);
const theirTaxes = (output: string): number[] => JSON.parse(output)[COMPARED_LINE].map(Math.round);

const TAXCALC = `Tax-Calculator ${pinnedVersion("taxcalc")}`;
const CONTENDERS = [
  {
    name: "ledgergym calc",
    rounds: 5,
    taxesIn: ourTaxes,
    command: [process.execPath, packageFile("bin/ledgergym.js"), "calc", "tax1040", "households.jsonl"],
  },
  { name: `${TAXCALC}, JIT cached`, rounds: 3, taxesIn: theirTaxes, command: python("run_taxcalc.py") },
  {
    name: `${TAXCALC}, no JIT`,
    rounds: 1,
    taxesIn: theirTaxes,
    command: python("run_taxcalc.py"),
    settings: { NOTAXCALCJIT: "1" },
  },
  {
    name: `PolicyEngine-US ${pinnedVersion("policyengine-us")}`,
    rounds: 1,
    taxesIn: theirTaxes,
    command: python("run_policyengine.py"),
  },
];

function prepare(): void {
  const households = Array.from({ length: HOUSEHOLDS }, (_, index) =>
    sampleHousehold((index % CHAPTERS.length) + 1, new Random("bench", index), scopeOf(LAW_2024)),
  );
  const rows = households.map((household) => `${JSON.stringify(householdToJson(household))}\n`);
  writeFileSync(join(folder, "households.jsonl"), rows.join(""));
  run(python("prepare.py"), {}, JSON.stringify(forPython(households)));
}

try {
  prepare();
  const results = CONTENDERS.map(({ name, rounds, taxesIn, command, settings }) => {
    const runs = Array.from({ length: rounds }, () => run(command, settings));
    return { name, seconds: Math.min(...runs.map(({ seconds }) => seconds)), taxes: taxesIn(runs[0].output) };
  });
  const [ours, ...peers] = results;
  const rows = results.map(({ name, seconds, taxes }) => [
    name,
    seconds.toFixed(2),
    (seconds / ours.seconds).toFixed(1),
    taxes.filter((tax, index) => tax === ours.taxes[index]).length,
  ]);
  console.log(formatTable([`${HOUSEHOLDS} households`, "best seconds", "times ours", "same tax as ours"], rows));
  const lead = Math.min(...peers.map(({ seconds }) => seconds)) / ours.seconds;
  console.log(`\n${lead.toFixed(1)} times the faster engine; target ${TARGET}: ${lead >= TARGET ? "met" : "MISSED"}`);
} finally {
  rmSync(folder, { recursive: true });
}
